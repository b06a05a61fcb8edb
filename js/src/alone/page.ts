/** The HTML around the script of `spider-widget play`. It is run once, by the build. */

import { SUIT_PATHS } from "../table/art/glyphs";

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-16 -16 32 32">
<rect x="-16" y="-16" width="32" height="32" rx="7" fill="#1d7549"/>
<path d="M-14-9L-9-7L0 2L9-7L14-9M-14-1L0 2L14-1M-14 8L-9 4H9L14 8M-11 14L0 1L11 14" fill="none" stroke="#ffd84a" stroke-width="1.6"/>
<path d="${SUIT_PATHS.S}" fill="#fffefb"/></svg>`;

/** The browser itself then lets the page run no other script, and ask no other host. */
export function page(script: string, hash: string): string {
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${hash}' blob:`,
    "style-src 'unsafe-inline'",
    "img-src data:",
    "connect-src 'self'",
  ];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Spider</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<body>
<script>${script}</script>
`;
}
