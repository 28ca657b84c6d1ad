// What each player paid and gained.
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Event } from '../../wire/lorenzo';
import type { Move } from '../module';
import { SIDES } from './box';
import { movePassages, type Passage, passages, standingEvents } from './narration';
import { Amounts } from './pictograms';
import { useTable } from './table';

function Told({ passage: { seat, phrases }, names }: { passage: Passage; names: string[] }) {
  const name = seat === null ? null : names[seat];
  // A log grows to hundreds of icons, and is drawn again at every move.
  return useMemo(() => {
    const parts = phrases.flatMap((phrase, at) => (at ? [', ', ...phrase] : phrase));
    return (
      <>
        {name && <bdi class="lz-teller">{name}</bdi>}{' '}
        {parts.map((part) => (typeof part === 'string' ? part : <Amounts goods={part} />))}
        {'\u2060. '}
      </>
    );
  }, [name, JSON.stringify(phrases)]);
}

export function Entry({ move, names }: { move: Move<Event>; names: string[] }) {
  return useMemo(
    () => (
      <span>
        {movePassages(move, names).map((passage) => (
          <Told passage={passage} names={names} />
        ))}
      </span>
    ),
    [move, names.join('\n')],
  );
}

export function Log() {
  const { moves, ply, names } = useTable();
  const box = useRef<HTMLOListElement>(null);
  const reading = useRef(false);
  const entries = useMemo(
    () =>
      passages(standingEvents(moves, ply), names).map((passage) => (
        <li
          class={passage.seat === null ? 'lz-news' : undefined}
          style={{ '--side': SIDES[passage.seat ?? -1]?.colour }}
        >
          <Told passage={passage} names={names} />
        </li>
      )),
    [moves, ply, names.join('\n')],
  );
  useLayoutEffect(() => {
    if (box.current && !reading.current) box.current.scrollTop = box.current.scrollHeight;
  }, [entries]);
  return (
    <ol
      ref={box}
      class="lz-log"
      aria-label="Log"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      onScroll={({ currentTarget: list }) => {
        reading.current = list.scrollHeight - list.scrollTop > 1.5 * list.clientHeight;
      }}
    >
      {entries.length ? entries : <li class="lz-news">The families gather.</li>}
    </ol>
  );
}
