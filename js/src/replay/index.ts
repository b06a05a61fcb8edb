/** The script in the page of `Game.to_html`. Each game on a page brings a copy of it. */

import { h } from "../shell/dom";
import { Player } from "./player";

/** build.mjs puts replay.css here. */
declare const STYLES: string;

/** Games from several releases may share a page, so a change to `Recording` needs a new name. */
const NAME = "spider-game";

class Replay extends HTMLElement {
  private player?: Player;

  connectedCallback(): void {
    if (this.player) return;
    this.player = new Player(JSON.parse(this.dataset.game ?? ""));
    this.attachShadow({ mode: "open" }).append(h("style", {}, STYLES), this.player.element);
  }

  disconnectedCallback(): void {
    this.player?.play(false);
  }
}

if (!customElements.get(NAME)) customElements.define(NAME, Replay);
