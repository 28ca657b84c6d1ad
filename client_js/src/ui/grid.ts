import { useId, useState } from 'preact/hooks';

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/**
 * One tab stop for a grid of cells, with arrows, Home and End inside it.
 * Spread `cell(x, y)` on each focusable element. Cells that aren't rendered are stepped over.
 */
export function useGrid(columns: number, rows: number, start: [number, number] = [0, 0]) {
  const grid = useId();
  const [[atX, atY], setAt] = useState(start);
  const find = (x: number, y: number) =>
    document.querySelector<HTMLElement>(`[data-cell="${grid} ${x} ${y}"]`);

  function focusFirst(x: number, y: number, dx: number, dy: number): void {
    for (; x >= 0 && x < columns && y >= 0 && y < rows; x += dx, y += dy) {
      const element = find(x, y);
      element?.focus();
      if (element) return;
    }
  }

  const cell = (x: number, y: number) => ({
    'data-cell': `${grid} ${x} ${y}`,
    // In lower case, since SVG elements know no other spelling.
    tabindex: x === Math.min(atX, columns - 1) && y === Math.min(atY, rows - 1) ? 0 : -1,
    onFocus: () => setAt([x, y]),
    onKeyDown(event: KeyboardEvent) {
      const arrow = ARROWS[event.key];
      if (event.altKey || event.metaKey) return;
      if (arrow) focusFirst(x + arrow[0], y + arrow[1], ...arrow);
      else if (event.key === 'Home') focusFirst(0, y, 1, 0);
      else if (event.key === 'End') focusFirst(columns - 1, y, -1, 0);
      else return;
      event.preventDefault();
    },
  });
  return { cell, focus: (x: number, y: number) => find(x, y)?.focus() };
}
