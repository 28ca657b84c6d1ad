import { t } from '@lingui/core/macro';
import { useSignal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { classes } from '../../ui/button';
import { Dialog } from '../../ui/dialog';
import { isTyping, letterOf, useWindowEvent } from '../../ui/events';
import { useSize } from '../../ui/size';
import { playSound, type Sound } from '../../ui/sound';
import type { Event } from '../../wire/lorenzo';
import { initials } from '../names';
import { MEMBERS, SIDES } from './box';
import { HoverCard, type Hovered } from './details';
import { layoutFor, Spread, Tabs } from './layouts';
import { type Popup, type Props, type Table, TableContext } from './table';
import { memberName } from './terms';
import './board.css';
import './city.css';
import './forced-colors.css';

const SOUNDS: Partial<Record<Event['type'], Sound>> = {
  placed: 'place',
  took: 'capture',
  led: 'good',
  supported: 'good',
  excommunicated: 'refuse',
  round: 'notice',
};

export function Board(props: Props) {
  const { view, ply, seat, last, animate } = props;
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(frame);
  const hovered = useSignal<Hovered | null>(null);
  const [popup, setPopup] = useState<Popup | null>(null);
  const [picked, setPicked] = useState<{ member: string; turn: string } | null>(null);

  // Safari doesn't say on a click what made it.
  const pointer = useRef('mouse');
  useWindowEvent('pointerdown', ({ pointerType }) => {
    pointer.current = pointerType;
  });

  // A pick outlasts a spare servant or a leader action, but not the turn.
  const turn = `${view.round} ${view.turns.length}`;
  const legal = props.live ? props.legal : [];
  const actors =
    legal.length && !legal.includes('pass') ? Object.keys(view.reach?.actors ?? {}) : [];
  const chosen = picked?.turn === turn ? picked.member : null;
  const actor = actors.length === 1 ? actors[0] : actors.find((each) => each === chosen);

  const table: Table = {
    ...props,
    legal,
    own: view.families[seat ?? -1] ?? null,
    initials: initials(
      props.names,
      SIDES.map(({ letter }) => ({ name: letter })),
    ),
    actor: actor ?? null,
    byFinger: ({ detail }) => detail > 0 && pointer.current !== 'mouse',
    pick(member) {
      playSound('tick');
      setPicked(member === actor ? null : { member, turn });
    },
    play(move) {
      if (!props.canMove) return;
      setPopup(null);
      props.play(move);
    },
    open(shown) {
      hovered.value = null;
      setPopup(shown);
    },
    hover(anchor, content) {
      hovered.value = anchor && { anchor, content };
    },
  };

  useLayoutEffect(() => {
    if (!hovered.peek()?.anchor.isConnected || last?.seat === seat) hovered.value = null;
    const sounds = animate && last ? last.events.flatMap(({ type }) => SOUNDS[type] ?? []) : [];
    for (const [at, sound] of [...new Set(sounds)].entries()) playSound(sound, { delay: at * 0.2 });
  }, [ply]);

  useWindowEvent('keydown', (event) => {
    if (event.key === 'Escape') hovered.value = null;
    if (isTyping(event) || event.altKey) return;
    const member = MEMBERS[Number(event.key) - 1];
    if (event.ctrlKey || event.metaKey) {
      if (letterOf(event) === 'z' && legal.includes('undo')) table.play('undo');
    } else if (member && actors.includes(member)) {
      table.pick(member);
      props.announce(
        member === actor ? t`No member picked.` : t`Picked ${{ member: memberName(member) }}.`,
      );
    }
  });

  const layout = useMemo(() => layoutFor(width, height), [width, height]);
  return (
    <div ref={frame} class={classes('lz', layout, animate && 'moving')}>
      <TableContext.Provider value={table}>
        {width > 0 && (layout === 'spread' ? <Spread /> : <Tabs tall={layout.includes('tall')} />)}
        <HoverCard hovered={hovered} />
        {popup && (
          <Dialog title={popup.title} wide={popup.wide} onClose={() => setPopup(null)}>
            {popup.content}
          </Dialog>
        )}
      </TableContext.Provider>
    </div>
  );
}
