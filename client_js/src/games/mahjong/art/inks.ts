// Tiles are the same ivory in light and dark, so their inks are fixed too.
export const BLACK = '#23262d';
export const BLUE = '#1c4c9b';
export const GREEN = '#136f3a';
export const RED = '#c0222a';
export const GOLD = '#e9a50f';
export const IVORY = '#fffcf0';
