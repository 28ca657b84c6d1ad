import { guardBoard } from '../../ui/input-guard';

/** On a phone the panel lies below the board, so what is done there would happen out of sight. */
export function showBoard(): void {
  // A dialog that is closing hands the focus back to its button first, which scrolls to it.
  requestAnimationFrame(() => {
    if (!scrollY) return;
    scrollTo(0, 0);
    guardBoard();
  });
}
