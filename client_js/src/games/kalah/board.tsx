// The board that Kalah and Oware share.

import { t } from '@lingui/core/macro';
import { useMemo, useRef, useState } from 'preact/hooks';
import { sentences } from '../../i18n/formats';
import { isTyping, useWindowEvent } from '../../ui/events';
import { useGrid } from '../../ui/grid';
import { isolated } from '../../ui/names';
import { useSize } from '../../ui/size';
import { playSound } from '../../ui/sound';
import type { View } from '../../wire/kalah';
import type { BoardProps } from '../module';
import { Carving, type Look } from './carving';
import { type Event, type Foresee, findEvent, ringOf, sum } from './events';
import { type Bowl, boardSize, type Layout, layOut, type Point } from './layout';
import { Advised, Engraving, Preview, Rings, Tallies, Traces } from './marks';
import { useScene } from './playback';
import { Stones } from './stones';
import { bowlLabel, endsIn, upshot } from './words';
import './mancala.css';

type Props = Omit<BoardProps<View, Event>, 'options' | 'newGame'> & {
  look: Look;
  foresee: Foresee;
  mustFeed?: boolean;
};

export function MancalaBoard(props: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const pits = props.view.pits[0].length;
  const total = sum(ringOf(props.view));
  const layout = useMemo(
    () => (width && height ? layOut(pits, total, props.nearest, [width, height]) : null),
    [pits, total, props.nearest, width, height],
  );
  return (
    <div ref={frame} class="mancala-frame">
      {layout && <Table key={pits} {...props} layout={layout} />}
    </div>
  );
}

function Table(props: Props & { layout: Layout }) {
  const { layout, look, view, seat, names, legal, canMove, pending, ply, mustFeed } = props;
  const ring = ringOf(view);
  const pits = view.pits[0].length;
  const { scene, settled } = useScene(ring, props);
  const [pointed, setPointed] = useState<number | null>(null);
  const [refusal, setRefusal] = useState<{ bowl: Bowl; why(): string; ply: number } | null>(null);
  const wood = useMemo(() => <Carving layout={layout} look={look} />, [layout, look]);

  const placeOf = (move: string) => (seat ?? 0) * (pits + 1) + Number(move) - 1;
  const open = canMove ? legal.map(placeOf) : [];
  const previewed = settled && pointed !== null && open.includes(pointed);
  const preview = previewed ? props.foresee(ring, pointed) : null;
  const sent = pending ? placeOf(pending) : undefined;
  const turn = settled ? props.toMove[0] : undefined;

  function choose(place: number): void {
    const bowl = layout.bowls[place];
    if (!bowl || !canMove) return;
    if (open.includes(place)) {
      setRefusal(null);
      props.play(String(bowl.pit));
      return;
    }
    const owner = isolated(names[bowl.seat] ?? '');
    function why(): string {
      if (bowl?.seat !== seat) return t`This is ${owner}'s row`;
      return ring[place] ? t`This pit can't reach the empty row` : t`This pit is empty`;
    }
    setRefusal({ bowl, why, ply });
    props.announce(why());
    playSound('refuse');
  }

  useWindowEvent('keydown', (event) => {
    const other = event.ctrlKey || event.metaKey || event.altKey || event.repeat || isTyping(event);
    if (!other && /^[1-9]$/.test(event.key) && +event.key <= pits) choose(placeOf(event.key));
  });

  const viewBox = `0 0 ${layout.width} ${layout.height}`;
  const hungry = layout.bowls.filter((bowl) => bowl.pit && bowl.seat !== turn);
  return (
    <fieldset class={`mancala mancala-${look}`} aria-label={t`Board`} style={boardSize(layout)}>
      <svg viewBox={viewBox} aria-hidden="true">
        {wood}
        <Engraving layout={layout} names={names} />
      </svg>
      <svg class="mancala-moving" viewBox={viewBox} aria-hidden="true">
        <Rings layout={layout} kind="open" places={settled && !preview ? open : []} />
        {!preview && !props.advice && scene.shown && (
          <Traces layout={layout} events={scene.shown.events} />
        )}
        <Rings layout={layout} kind="sent" places={sent === undefined ? [] : [sent]} />
        <Tallies
          layout={layout}
          counts={scene.bowls.map(({ length }) => length)}
          turn={turn}
          preview={preview ?? []}
        />
        <Stones layout={layout} look={look} scene={scene} raised={previewed ? pointed : sent} />
        {settled && props.advice && <Advised layout={layout} advice={props.advice} />}
        {preview && <Preview layout={layout} ring={ring} events={preview} />}
      </svg>
      <Controls {...props} ring={ring} open={open} onChoose={choose} onPoint={setPointed} />

      {preview && <Upshot layout={layout} events={preview} done={false} />}
      {scene.shown && (
        <span class={preview ? 'mancala-hushed' : undefined}>
          <Upshot layout={layout} events={scene.shown.events} done />
        </span>
      )}
      {mustFeed && turn !== undefined && !preview && (
        <Bubble layout={layout} at={middle(hungry)}>
          {turn === seat ? t`You must feed this row` : t`This row must be fed`}
        </Bubble>
      )}
      {refusal?.ply === ply && (
        <Bubble key={refusal} layout={layout} at={refusal.bowl} brief>
          {refusal.why()}
        </Bubble>
      )}
    </fieldset>
  );
}

interface ControlsProps extends Props {
  layout: Layout;
  ring: number[];
  open: number[];
  onChoose(place: number): void;
  onPoint(place: number | null): void;
}

/** An invisible button over each pit, and a label over each store. */
function Controls({ layout, ring, open, seat, nearest, names, ...props }: ControlsProps) {
  const pits = ring.length / 2 - 1;
  const cellOf = (owner: number, pit: number): [number, number] => {
    const [along, across] = owner === nearest ? [pit - 1, 1] : [pits - pit, 0];
    return layout.upright ? [1 - across, along] : [along, across];
  };
  const [columns, rows] = layout.upright ? [2, pits] : [pits, 2];
  const grid = useGrid(columns, rows, cellOf(seat ?? nearest, 1));

  function foretell(place: number): string {
    const events = props.foresee(ring, place);
    const landing = layout.bowls[findEvent(events, 'sow')?.path.at(-1) ?? place];
    return sentences(landing && endsIn(landing, seat, names), upshot(events, false));
  }

  return (
    <>
      {layout.bowls.map((bowl, place) => {
        const label = bowlLabel(bowl, ring[place] ?? 0, seat, names);
        const box = {
          ...position(layout, bowl),
          width: `${(bowl.width + 10) * layout.scale}px`,
          height: `${(bowl.height + 10) * layout.scale}px`,
        };
        if (!bowl.pit) {
          return (
            <span key={place} class="mancala-bowl" role="img" aria-label={label} style={box} />
          );
        }
        const cell = grid.cell(...cellOf(bowl.seat, bowl.pit));
        const playable = open.includes(place);
        return (
          <button
            key={place}
            type="button"
            class="mancala-bowl"
            style={box}
            {...cell}
            data-seat={bowl.seat}
            data-pit={bowl.pit}
            aria-label={label}
            aria-description={playable ? foretell(place) : undefined}
            aria-disabled={!playable}
            onClick={() => props.onChoose(place)}
            onPointerEnter={() => props.onPoint(place)}
            onPointerLeave={() => props.onPoint(null)}
            onFocus={({ currentTarget }) => {
              cell.onFocus();
              if (currentTarget.matches(':focus-visible')) props.onPoint(place);
            }}
            onBlur={() => props.onPoint(null)}
            // A finger held on a pit shows the preview.
            onContextMenu={(event) => event.preventDefault()}
          >
            {playable && props.mark?.(String(bowl.pit))}
          </button>
        );
      })}
    </>
  );
}

function position({ width, height }: Layout, { x, y }: Point) {
  return { left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` };
}

function middle(points: Point[]): Point {
  const mean = (axis: keyof Point) => sum(points.map((point) => point[axis])) / points.length;
  return { x: mean('x'), y: mean('y') };
}

function Upshot({ layout, events, done }: { layout: Layout; events: Event[]; done: boolean }) {
  const text = upshot(events, done);
  const sown = findEvent(events, 'sow');
  const bowl = layout.bowls[sown?.path.at(-1) ?? 0];
  if (!text || !bowl) return null;
  return (
    <Bubble key={sown} layout={layout} at={{ ...bowl, y: bowl.y - bowl.height / 2 }} brief={done}>
      {text}
    </Bubble>
  );
}

/** Screen readers get the same from the narration. */
function Bubble(props: { layout: Layout; at: Point; brief?: boolean; children: string }) {
  const place = position(props.layout, props.at);
  return (
    <span
      class={`mancala-bubble reading ${props.brief ? 'mancala-brief' : ''}`}
      // The nearer an edge, the further it is shifted inwards, so that it never sticks out.
      style={{ ...place, translate: `-${place.left} -50%` }}
      aria-hidden="true"
    >
      {props.children}
    </span>
  );
}
