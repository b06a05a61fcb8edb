/** Every panel. Each is a class that is made with a `PanelContext`. Their order decides nothing. */

export { Coach } from "../../screens/play/coach";
export { Games } from "../../screens/play/games";
export { Help } from "../../screens/play/help";
export { Review } from "../../screens/review/panel";
export { Output, Python } from "./code";
export { Rules } from "./rules";
export { Settings } from "./settings";
export { Share } from "./share";
