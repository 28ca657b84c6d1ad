import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { playSound } from '../../ui/sound';
import { type Pieces, squareOf } from './pieces';

/** Flies each piece that has changed its place from where it lay. `dropped` is there already. */
export function useFlights(
  root: RefObject<HTMLElement | null>,
  pieces: Pieces,
  wanted: boolean,
  dropped: RefObject<number | null>,
): void {
  const before = useRef(pieces);
  useLayoutEffect(() => {
    const earlier = before.current;
    before.current = pieces;
    const changed = (a: Pieces, b: Pieces) =>
      [...a].filter(([square, piece]) => b.get(square) !== piece).map(([, piece]) => piece);
    const [arrived, left] = [changed(pieces, earlier), changed(earlier, pieces)];
    if (!wanted || !(arrived.length || left.length)) return;
    playSound(arrived.length ? 'place' : 'tick');
    const flying = [...new Set([...arrived, ...left])].filter((piece) => piece !== dropped.current);
    dropped.current = null;
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    for (const piece of flying) {
      const square = squareOf(earlier, piece);
      const home = square ? `[data-square=${square}]` : `[data-slot="${piece}"]`;
      const tile = root.current?.querySelector(`[data-piece="${piece}"]`);
      const from = root.current?.querySelector(home)?.getBoundingClientRect();
      const to = tile?.getBoundingClientRect();
      if (!from || !to) continue;
      // A piece that comes from out of sight, or goes into the tray, just settles in.
      const flies = from.width > 0 && arrived.includes(piece);
      const start = flies
        ? `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.width / to.width})`
        : 'translate(-12%, -12%) scale(1.24)';
      tile?.animate(
        { transform: [start, 'none'], transformOrigin: ['0 0', '0 0'], zIndex: [2, 2] },
        { duration: 240, easing: 'ease-out' },
      );
    }
  });
}
