/** Our drawings for the buttons, each on a square of 24. */

export const ICONS = {
  "New game": "M12 5v14M5 12h14",
  Restart: "M5 5v5h5M5.5 10A7.2 7.2 0 1 1 5.5 15",
  Undo: "M9 5L4 10l5 5M4 10h10.5a4.5 4.5 0 0 1 0 9H11",
  Redo: "M15 5l5 5-5 5M20 10H9.5a4.5 4.5 0 0 0 0 9H13",
  Hint: "M10 20.5h4M9.5 17c0-3-3.5-3.5-3.5-7.5a6 6 0 0 1 12 0c0 4-3.5 4.5-3.5 7.5Z",
  Review: "M4 4v16h16M7.5 13l3.5-5 3.5 7L20 6",
  Learn: "M2.5 9.5L12 5l9.5 4.5L12 14ZM6.5 12v4.5c3 2.5 8 2.5 11 0V12M21.5 9.5V15",
  Help: "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.3.9-2 1.4-2 3.1M12 19v.1",
  "Full screen": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  Share: "M12 15V4M8 7.5l4-4 4 4M5 12v8h14v-8",
  Settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5v4M9 15v4",
  Menu: "M4 6.5h16M4 12h16M4 17.5h16",
  "My games": "M5 20V11M12 20V4M19 20v-6",
  Forget: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  Close: "M6 6l12 12M18 6L6 18",
};
