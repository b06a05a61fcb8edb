/** The notices that a snapshot calls for, one at most from each source. */

import { coachNotice, gameNotice } from "../../screens/play/notices";
import { shownWin } from "../../screens/review/actions";
import type { Health } from "../connection/link";
import type { Notice, Snapshot } from "../connection/protocol";
import type { Words } from "../words";
import { note } from "./notice_view";

export function disconnected({ tr }: Words, isAlone: boolean): Notice {
  const [title, text] = isAlone
    ? [
        tr("Spider Widget has stopped"),
        tr("To play on, run spider-widget play again. This page then comes back by itself."),
      ]
    : [
        tr("Disconnected"),
        tr("This board has lost its Python kernel. Run its cell again to play on."),
      ];
  return { kind: "stuck", title, text, actions: [] };
}

function outdated({ tr }: Words): Notice {
  const text = tr(
    "This board is from an earlier run of its cell, and Python has moved on to another game. Run the cell again. Both games are kept, under Menu, My games.",
  );
  return { kind: "stuck", title: tr("Out of date"), text, actions: [] };
}

/** Of those that come together, the last is shown first. */
export function noticesFor(words: Words, snapshot: Snapshot, health: Health, isAlone: boolean) {
  const { failure, taken, note: written, ...offers } = snapshot.notices;
  const notices = {
    ...offers,
    coach: coachNotice(words, snapshot),
    meter: snapshot.meter?.missing ? note("", snapshot.meter.missing) : null,
    review: snapshot.review?.notice,
    assistance: assistanceNotice(snapshot),
    game: gameNotice(words, snapshot) ?? shownWin(words, snapshot),
    note: written,
    lesson: snapshot.lesson?.notice,
    failure,
    ...Object.fromEntries(snapshot.warnings.map((each, n) => [`warning ${n}`, each])),
    link: taken ?? (snapshot.is_outdated ? outdated(words) : null),
  };
  if (health === "still") return { note: written && { ...written, actions: [] } };
  return health === "disconnected" ? { link: disconnected(words, isAlone) } : notices;
}

function assistanceNotice({ solver, move_count, review }: Snapshot): Notice | null {
  const { text, working_on } = solver;
  const mark = review?.last_win ?? null;
  if (!text || working_on === "deal") return null;
  if (working_on) return note("", text, "stop");
  const isThere = mark === move_count && mark === review?.parted;
  return mark === null || isThere ? note("", text) : note("", text, "go_back");
}
