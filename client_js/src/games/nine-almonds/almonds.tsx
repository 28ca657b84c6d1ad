// The almonds on the board, and their hops.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { classes } from '../../ui/button';
import { playSound } from '../../ui/sound';
import { Almond, centre, placed, tilt } from './art';
import { jumpedOver } from './chain';

const HOP_MS = 320;

export interface Motion {
  /** Changes when there is something new to show. */
  key: string;
  chain: string[];
  /** Those jumped over come back, and don't leave. */
  undone: boolean;
}

/** Keyframes for an almond that already lies at the end of the chain. */
function hops(chain: string[]): Keyframe[] {
  const end = chain.at(-1) ?? '';
  const frame = (square: string, scale: number): Keyframe => {
    const [[x, y], [endX, endY]] = [centre(square), centre(end)];
    const lift = (scale - 1) * 60;
    return {
      transform: `translate(${x - endX}px, ${y - endY - lift}px) rotate(${tilt(square) - tilt(end)}deg) scale(${scale})`,
      easing: scale === 1 ? 'cubic-bezier(.3,.1,.7,.8)' : 'cubic-bezier(.3,.2,.7,.9)',
    };
  };
  const over = jumpedOver(chain);
  return chain.flatMap((square, at) => {
    const next = over[at];
    return next ? [frame(square, 1), frame(next, 1.4)] : [frame(square, 1)];
  });
}

interface Props {
  almonds: string[];
  held: string | undefined;
  unconfirmed: boolean;
  motion: Motion | null;
}

export function Almonds({ almonds, held, unconfirmed, motion }: Props) {
  const group = useRef<SVGGElement>(null);
  const mover = motion?.chain.at(-1);
  const taken = motion ? jumpedOver(motion.chain) : [];

  useLayoutEffect(() => {
    if (!motion) return;
    const find = (selector: string) => group.current?.querySelector(selector);
    const still = matchMedia('(prefers-reduced-motion: reduce)').matches;
    for (const at of taken.keys()) {
      playSound('stone', {
        pitch: 0.8 + at * 0.08,
        delay: still ? at / 12 : ((at + 1) * HOP_MS) / 1000,
      });
    }
    if (still) return;
    const fades = taken.map((square, at) =>
      find(motion.undone ? `[data-almond=${square}]` : `[data-taken="${at}"]`)?.animate(
        { opacity: [1, 0], transform: ['none', 'translateY(-14px) scale(0.4)'] },
        {
          delay: (at + 0.6) * HOP_MS,
          duration: HOP_MS,
          fill: 'backwards',
          direction: motion.undone ? 'reverse' : 'normal',
        },
      ),
    );
    const hop = find(`[data-almond=${mover}]`)?.animate(hops(motion.chain), taken.length * HOP_MS);
    return () => {
      for (const animation of [hop, ...fades]) animation?.cancel();
    };
  }, [motion?.key]);

  // The one in the air is drawn last, so that it passes over the others.
  const inOrder = almonds.toSorted((a, b) => +(a === mover) - +(b === mover));
  return (
    <g ref={group}>
      {!motion?.undone &&
        taken.map((square, at) => (
          <g key={at} transform={placed(square)}>
            <g data-taken={at} opacity="0">
              <Almond turn={tilt(square)} />
            </g>
          </g>
        ))}
      {inOrder.map((square) => (
        <g key={square} transform={placed(square)}>
          <g data-almond={square}>
            <g class={classes('almond', square === held && (unconfirmed ? 'unconfirmed' : 'held'))}>
              <Almond turn={tilt(square)} />
            </g>
          </g>
        </g>
      ))}
    </g>
  );
}
