// The figures and highlights that are drawn over the wood.
import { useId } from 'preact/hooks';
import { AdviceBadge } from '../advice';
import type { Advice } from '../module';
import { shortened } from '../names';
import { outline } from './carving';
import { type Event, findEvent } from './events';
import { heap, type Layout } from './layout';

/** A longer name would run under the stones in the middle of its store. */
const MAX_ENGRAVED = 10;

/** Each pit's number, with the way that sowing goes, and each store's owner. */
export function Engraving({ layout, names }: { layout: Layout; names: string[] }) {
  const id = useId();
  const size = 15 * Math.sqrt(layout.zoom);
  return (
    <g class="mancala-engraving">
      {layout.bowls.map((bowl, place) => {
        const { inner, pit, seat, x, y } = bowl;
        if (pit === null) {
          const near = layout.upright ? inner.x < x : inner.y > y;
          const turn = layout.upright ? 0 : near ? -90 : 90;
          return (
            <g key={place} clip-path={`url(#${id}store${seat})`}>
              <clipPath id={`${id}store${seat}`}>
                <rect {...outline(bowl, 0)} />
              </clipPath>
              <text
                class="mancala-owner"
                text-anchor={near || !layout.upright ? 'start' : 'end'}
                transform={`translate(${inner.x} ${inner.y})rotate(${turn})`}
              >
                {shortened(names[seat] ?? '', MAX_ENGRAVED)}
              </text>
            </g>
          );
        }
        const next = layout.bowls[place + 1] ?? { x, y };
        const heading = layout.upright ? Math.sign(next.y - y) * 90 : next.x > x ? 0 : 180;
        return (
          <g key={place} transform={`translate(${inner.x} ${inner.y})`}>
            <text font-size={size}>{pit}</text>
            <path d="M17-4l4 4l-4 4" transform={`rotate(${heading})scale(${size / 15})`} />
          </g>
        );
      })}
    </g>
  );
}

interface TalliesProps {
  layout: Layout;
  counts: number[];
  turn: number | undefined;
  /** A move that is being considered. */
  preview: Event[];
}

/** The number of stones in each bowl, in the owner's colour for a store or for the row in play. */
export function Tallies({ layout, counts, turn, preview }: TalliesProps) {
  const path = findEvent(preview, 'sow')?.path ?? [];
  return (
    <g>
      {layout.bowls.map(({ tally, seat, pit }, place) => {
        const count = counts[place] ?? 0;
        const gain = path.filter((at) => at === place).length;
        const text = gain ? `${layout.upright ? '' : count}+${gain}` : String(count);
        const lit = pit === null || (seat === turn && count > 0);
        const half = 9 + 5 * text.length;
        const most = (layout.rim - 5) / (layout.upright ? 2 * half : 28);
        const zoom = Math.min(layout.zoom * (pit ? 1 : 1.2), most);
        return (
          <g
            key={place}
            class={`mancala-tally ${gain ? 'mancala-gain' : lit ? `mancala-seat-${seat}` : ''}`}
            transform={`translate(${tally.x} ${tally.y})scale(${zoom})`}
          >
            <rect x={-half} y={-14} width={2 * half} height={28} rx={14} />
            <text>{text}</text>
          </g>
        );
      })}
    </g>
  );
}

export function Rings(props: { layout: Layout; places: number[]; kind: string }) {
  return (
    <g class={`mancala-ring mancala-${props.kind}`}>
      {props.layout.bowls.map(
        (bowl, place) =>
          props.places.includes(place) && <rect key={place} {...outline(bowl, -2)} />,
      )}
    </g>
  );
}

/** Where a move began, and the pits that it took or had to spare. */
export function Traces({ layout, events }: { layout: Layout; events: Event[] }) {
  const sown = findEvent(events, 'sow');
  return (
    <>
      <Rings layout={layout} kind="source" places={sown ? [sown.pit] : []} />
      <Rings layout={layout} kind="taken" places={findEvent(events, 'capture')?.pits ?? []} />
      <Rings layout={layout} kind="spared" places={findEvent(events, 'grand_slam')?.pits ?? []} />
    </>
  );
}

/** The pit that a review prefers, and the worse one that was sown. */
export function Advised({ layout, advice }: { layout: Layout; advice: Advice }) {
  return (['best', 'worse'] as const).map((kind) => {
    const bowl = layout.bowls.find(
      (at) => at.seat === advice.seat && at.pit === Number(advice[kind]),
    );
    return (
      bowl && (
        <g key={kind} class={`advice advice-${kind}`}>
          <rect {...outline(bowl, -2)} />
          <AdviceBadge kind={kind} x={bowl.x + bowl.width * 0.36} y={bowl.y - bowl.height * 0.36} />
        </g>
      )
    );
  });
}

/** A move that is only being considered: a ghost wherever a stone would fall. */
export function Preview(props: { layout: Layout; ring: number[]; events: Event[] }) {
  const { layout, ring, events } = props;
  const sown = findEvent(events, 'sow');
  if (!sown) return null;
  const last = sown.path.at(-1);
  return (
    <>
      <Rings layout={layout} kind="landing" places={sown.path.slice(-1)} />
      <Traces layout={layout} events={events} />
      {layout.bowls.flatMap((bowl, place) => {
        const present = ring[place] ?? 0;
        const added = sown.path.filter((at) => at === place).length;
        const ghosts = heap(bowl, present + added, layout.stoneRadius).slice(present);
        return ghosts.map(({ x, y }, n) => (
          <circle
            key={`${x} ${y}`}
            class={`mancala-ghost ${place === last && n === added - 1 ? 'mancala-last' : ''}`}
            cx={x}
            cy={y}
            r={layout.stoneRadius * 0.82}
          />
        ));
      })}
    </>
  );
}
