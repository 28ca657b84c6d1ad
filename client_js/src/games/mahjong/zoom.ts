// Pinching, panning and the wheel, for an SVG that shows part of a board.
import type { RefObject } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useSize } from '../../ui/size';
import { type Box, WIDTH } from './geometry';

/** Pixels that a finger may wander and still tap. */
const SLACK = 8;
const WIDEST_TILE = 96;

interface Point {
  x: number;
  y: number;
}

/** The point of the board that is in the middle, and how much closer than the whole. */
interface Lens extends Point {
  zoom: number;
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function useZoom(frame: RefObject<HTMLElement | null>, bounds: Box) {
  const size = useSize(frame);
  const [width, height] = [size.width || 1, size.height || 1];
  const fit = Math.min(width / bounds.width, height / bounds.height, WIDEST_TILE / WIDTH);
  const closest = WIDEST_TILE / WIDTH / fit;

  function within({ x, y, zoom: wanted }: Lens): Lens {
    const zoom = clamp(wanted, 1, closest);
    const along = (at: number, start: number, length: number, pixels: number) => {
      const half = Math.min(length, pixels / fit / zoom) / 2;
      return clamp(at, start + half, start + length - half);
    };
    return {
      x: along(x, bounds.x, bounds.width, width),
      y: along(y, bounds.y, bounds.height, height),
      zoom,
    };
  }

  const [chosen, setLens] = useState<Lens>({ x: 0, y: 0, zoom: 1 });
  const lens = within(chosen);
  const scale = fit * lens.zoom;

  /** Zooms by `factor`, and brings what was under the screen point `from` under `to`. */
  function move(from: Point, to: Point, factor: number): void {
    const { left = 0, top = 0 } = frame.current?.getBoundingClientRect() ?? {};
    const middle = { x: left + width / 2, y: top + height / 2 };
    setLens((unchecked) => {
      const old = within(unchecked);
      const zoom = clamp(old.zoom * factor, 1, closest);
      const along = (axis: keyof Point) =>
        old[axis] +
        ((from[axis] - middle[axis]) / old.zoom - (to[axis] - middle[axis]) / zoom) / fit;
      return within({ x: along('x'), y: along('y'), zoom });
    });
  }

  const fingers = useRef(new Map<number, Point>()).current;
  const dragged = useRef(false);
  const lift = (event: PointerEvent) => void fingers.delete(event.pointerId);
  const gestures = {
    onPointerDown(event: PointerEvent) {
      if (event.isPrimary) fingers.clear();
      fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
      dragged.current = fingers.size > 1;
    },
    onPointerMove(event: PointerEvent) {
      const from = fingers.get(event.pointerId);
      const to = { x: event.clientX, y: event.clientY };
      if (!from || !event.buttons) return;
      const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
      dragged.current ||= lens.zoom > 1 && apart(from, to) > SLACK;
      if (!dragged.current) return;
      fingers.set(event.pointerId, to);
      const other = [...fingers.values()].find((finger) => finger !== to);
      // The finger that rests holds its place on the board, and the one that moves pulls.
      const between = ({ x, y }: Point) =>
        other ? { x: (x + other.x) / 2, y: (y + other.y) / 2 } : { x, y };
      move(between(from), between(to), other ? apart(to, other) / (apart(from, other) || 1) : 1);
    },
    onPointerUp: lift,
    onPointerCancel: lift,
    onClickCapture(event: MouseEvent) {
      // The end of a drag is no click. One from a screen reader has no `detail`.
      if (dragged.current && event.detail) event.stopPropagation();
    },
    onWheel(event: WheelEvent) {
      if (!event.ctrlKey && lens.zoom === 1) return;
      event.preventDefault();
      const at = { x: event.clientX, y: event.clientY };
      if (event.ctrlKey) move(at, at, Math.exp(-clamp(event.deltaY, -30, 30) / 100));
      else move(at, { x: at.x - event.deltaX, y: at.y - event.deltaY }, 1);
    },
  };

  const [across, down] = [width / scale, height / scale];
  return {
    viewBox: `${lens.x - across / 2} ${lens.y - down / 2} ${across} ${down}`,
    gestures,
    zoomed: lens.zoom > 1,
    /** In pixels, with the whole board in sight. */
    tileWidth: fit * WIDTH,
    toggle: () => setLens({ ...lens, zoom: lens.zoom > 1 ? 1 : 2 }),
    /** Pans so that a point is in sight, and zooms out if it takes that to show several. */
    reveal(...points: Point[]) {
      const unseen = ({ x, y }: Point) =>
        Math.abs(x - lens.x) > (across - WIDTH) / 2 || Math.abs(y - lens.y) > (down - WIDTH) / 2;
      const [lost] = points.filter(unseen);
      if (lost) setLens({ ...lost, zoom: points.length > 1 ? 1 : lens.zoom });
    },
  };
}
