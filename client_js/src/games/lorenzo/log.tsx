// What each player paid and gained.
import { t } from '@lingui/core/macro';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { language } from '../../i18n/language';
import type { Event } from '../../wire/lorenzo';
import type { Move } from '../module';
import { SIDES } from './box';
import { movePassages, type Passage, passages, passageText, standingEvents } from './narration';
import { Amounts } from './pictograms';
import { useTable } from './table';

/** A noncharacter, which holds an element's place in a sentence until that has been translated. */
const MARK = '\ufdd2';

function Told({ passage, names }: { passage: Passage; names: string[] }) {
  // A log grows to hundreds of icons, and is drawn again at every move.
  return useMemo(() => {
    const elements: VNode[] = [];
    const marked = (element: VNode) => MARK + (elements.push(element) - 1) + MARK;
    const text = passageText(passage, {
      name: (seat) => marked(<bdi class="lz-teller">{names[seat]}</bdi>),
      goods: (goods) => marked(<Amounts goods={goods} />),
    });
    // A word joiner keeps punctuation on the line of the icon before it.
    const joined = (part: string) => part.replace(/^(?=\p{P})/u, '\u2060');
    const parts = `${text} `.split(MARK);
    return <>{parts.map((part, at) => (at % 2 ? elements[Number(part)] : joined(part)))}</>;
  }, [names.join('\n'), JSON.stringify(passage), language.value]);
}

export function Entry({ move, names }: { move: Move<Event>; names: string[] }) {
  return useMemo(
    () => (
      <span>
        {movePassages(move).map((passage) => (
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
  // Preact skips an element that it has drawn before, so old entries are kept by what they tell.
  const drawn = useMemo(
    () => new Map<number, { told: string; entry: VNode }>(),
    [names.join('\n')],
  );
  const entries = useMemo(
    () =>
      passages(standingEvents(moves, ply)).map((passage, at) => {
        const [told, before] = [JSON.stringify(passage), drawn.get(at)];
        if (before?.told === told) return before.entry;
        const entry = (
          <li
            class={passage.seat === null ? 'lz-news' : undefined}
            style={{ '--side': SIDES[passage.seat ?? -1]?.colour }}
          >
            <Told passage={passage} names={names} />
          </li>
        );
        drawn.set(at, { told, entry });
        return entry;
      }),
    [moves, ply, drawn],
  );
  useLayoutEffect(() => {
    if (box.current && !reading.current) box.current.scrollTop = box.current.scrollHeight;
  }, [entries]);
  return (
    <ol
      ref={box}
      class="lz-log reading"
      aria-label={t({ message: 'Log', context: 'lorenzo' })}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      onScroll={({ currentTarget: list }) => {
        reading.current = list.scrollHeight - list.scrollTop > 1.5 * list.clientHeight;
      }}
    >
      {entries.length ? entries : <li class="lz-news">{t`The families gather.`}</li>}
    </ol>
  );
}
