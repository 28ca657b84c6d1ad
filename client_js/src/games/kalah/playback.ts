import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { playSound } from '../../ui/sound';
import type { BoardProps } from '../module';
import { type Event, sum } from './events';
import { type Scene, stage, still } from './scenes';

const MAX_BACKLOG_MS = 2500;

type Shown = Pick<BoardProps<unknown, Event>, 'last' | 'ply' | 'animate' | 'pending' | 'live'>;

/** The scene to draw now. Moves that come in quick succession are shown in turn, up to a point. */
export function useScene(ring: number[], { last, ply, animate, pending, live }: Shown) {
  const [scene, setScene] = useState<Scene>(() => still(ring, [], last));
  const reel = useRef({ queue: [] as Scene[], end: scene.bowls, timer: 0, ply }).current;

  function advance(): void {
    const next = reel.queue.shift();
    reel.timer = next ? setTimeout(advance, next.wait) : 0;
    if (!next) return;
    setScene(next);
    const pitch = 0.9 + Math.random() * 0.25;
    if (next.sound === 'stone') playSound('stone', { pitch, delay: (next.glide * 0.8) / 1000 });
    else if (next.sound) playSound(next.sound);
  }

  function cut(to: Scene): void {
    clearTimeout(reel.timer);
    Object.assign(reel, { queue: [], end: to.bowls, timer: 0 });
    setScene(to);
  }

  useLayoutEffect(() => {
    const follows = ply === reel.ply + 1;
    reel.ply = ply;
    const scenes = animate && follows && last ? stage(reel.end, last) : [];
    const end = scenes.at(-1)?.bowls;
    if (!end || String(end.map((stones) => stones.length)) !== String(ring)) {
      if (follows && live && !document.hidden) playSound('stone');
      return cut(still(ring, reel.end, last));
    }
    if (sum(reel.queue.map(({ wait }) => wait)) > MAX_BACKLOG_MS) reel.queue = [];
    reel.queue.push(...scenes, still(ring, end, last));
    reel.end = end;
    if (!reel.timer) advance();
  }, [ply, String(ring)]);

  // Whoever moves before the stones have settled isn't waiting to watch them.
  useLayoutEffect(() => {
    if (pending && reel.queue.length) cut(still(ring, reel.end, last));
  }, [pending]);

  useLayoutEffect(() => () => clearTimeout(reel.timer), []);

  return { scene, settled: reel.queue.length === 0 };
}
