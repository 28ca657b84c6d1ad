import { useRef, useState } from 'preact/hooks';
import { useWindowEvent } from '../../ui/events';

const SLACK = 6;

export interface Drag {
  piece: number;
  x: number;
  y: number;
  /** The square under the pointer. */
  over: string | null;
}

/** By pointer events, which fingers send too. A press that doesn't travel stays a click. */
export function useDrag(drop: (piece: number, square: string | null) => void) {
  const pressed = useRef<{ piece: number; x: number; y: number; pointer: number } | null>(null);
  const [drag, setDrag] = useState<Drag | null>(null);
  const moved = useRef(false);

  function squareUnder({ clientX, clientY }: PointerEvent): string | null {
    const square = document.elementFromPoint(clientX, clientY)?.closest('[data-square]');
    return square?.getAttribute('data-square') ?? null;
  }

  function end(): void {
    pressed.current = null;
    setDrag(null);
  }

  useWindowEvent('pointermove', (event) => {
    const { clientX: x, clientY: y, pointerId } = event;
    const start = pressed.current;
    if (start?.pointer !== pointerId) return;
    moved.current ||= Math.hypot(x - start.x, y - start.y) > SLACK;
    if (moved.current) setDrag({ piece: start.piece, x, y, over: squareUnder(event) });
  });
  useWindowEvent('pointerup', (event) => {
    const start = pressed.current;
    if (start?.pointer !== event.pointerId) return;
    if (moved.current) drop(start.piece, squareUnder(event));
    end();
  });
  useWindowEvent('pointercancel', end);

  /** Spread on a button. `piece` is what it holds, if anything. */
  const handle = (piece: number | undefined, click: () => void) => ({
    onPointerDown({ button, clientX: x, clientY: y, pointerId: pointer }: PointerEvent) {
      moved.current = false;
      if (piece !== undefined && button === 0) pressed.current = { piece, x, y, pointer };
    },
    // A click by keyboard has no detail, and follows no drag.
    onClick: (event: MouseEvent) => (!moved.current || event.detail === 0) && click(),
  });
  return { drag, handle };
}
