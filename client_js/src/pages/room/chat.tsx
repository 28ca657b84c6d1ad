import { t } from '@lingui/core/macro';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { formatDate } from '../../i18n/formats';
import { member, site } from '../../net/membership';
import { connection, printable } from '../../net/session';
import { Button } from '../../ui/button';
import { useChange } from '../../ui/change';
import { lazy } from '../../ui/lazy';
import { MemberMark } from '../../ui/member-mark';
import { brief, isolated, shownName } from '../../ui/names';
import { toast, toastError, withdrawToast } from '../../ui/notices';
import { stored } from '../../ui/stored';
import type { ChatLine } from '../../wire/protocol';
import type { Subject } from './chat-menu';
import { isStandIn, type Scene } from './scene';
import './chat.css';

const ChatMenu = lazy(() => import('./chat-menu'));

const DAY = 86_400_000;
const MAX_LINE = 300;
const MAX_QUOTED = 60;
const MAX_MUTED = 200;

/** Player ids, since names can be changed. */
const muted = stored<string[]>('muted', []);

function Line({ line, onMenu }: { line: ChatLine; onMenu(): void }) {
  const { time } = line;
  const name = shownName(line.name);
  return (
    <div class="chat-line">
      <p>
        <MemberMark member={line.member} bot={line.bot_account} />
        <bdi class="chat-name" translate={false}>
          {name}
        </bdi>
        {!line.seated && <span class="soft"> {t`(watching)`}</span>} <bdi>{line.text}</bdi>
      </p>
      {!!time && (
        <time title={formatDate(time, { dateStyle: 'short', timeStyle: 'short' })}>
          {formatDate(
            time,
            Date.now() - time < DAY ? { timeStyle: 'short' } : { day: 'numeric', month: 'short' },
          )}
        </time>
      )}
      {line.player !== connection.player.value && (
        <Button kind="quiet" icon="more" label={t`Mute or report ${name}`} onClick={onMenu} />
      )}
    </div>
  );
}

/** Why the viewer can't write here, if they can't. */
function whyClosed(chatOff?: boolean): string | undefined {
  if (site.value?.chat === 'nobody') return t`Chat is off on this site`;
  if (site.value?.chat === 'members' && !member.value) return t`Only members can chat`;
  return chatOff ? t`The host has turned chat off` : undefined;
}

function inSight(element: Element | null): boolean {
  const box = element?.getBoundingClientRect();
  return !!box?.height && box.top < innerHeight;
}

function quote({ name, text }: ChatLine): string {
  const start = printable(text, MAX_QUOTED);
  return `${brief(shownName(name))}: ${isolated(start)}${start === text ? '' : '…'}`;
}

function othersIn({ room, state }: Scene) {
  const others = state.seats.flatMap((taken, at) =>
    taken && !room.mySeats.value.includes(at) && (!taken.bot || isStandIn(taken)) ? taken : [],
  );
  // On a shared screen, one player has every seat.
  return [...new Map(others.map((taken) => [taken.player, taken])).values()];
}

/** Stands in for the chat's menu in a game that has no chat. */
export function ReportButton({ scene }: { scene: Scene }) {
  const [open, setOpen] = useState(false);
  const people = othersIn(scene);
  if (!people.length) return null;
  return (
    <div class="panel-actions">
      <Button kind="quiet" icon="more" onClick={() => setOpen(true)}>
        {t`Report a player`}
      </Button>
      {open && <ChatMenu people={people} room={scene.room} onClose={() => setOpen(false)} />}
    </div>
  );
}

export function Chat({ scene }: { scene: Scene }) {
  const { room, state, seat, act } = scene;
  const [draft, setDraft] = useKept('chat', '');
  const field = useRef<HTMLInputElement>(null);
  const [subject, setSubject] = useState<Subject | null>(null);
  const open = !state.chat_off;
  const closed = whyClosed(state.chat_off);
  const people = othersIn(scene);
  const lines = room.chat.value.filter(({ player }) => !muted.value.includes(player));
  const silenced = new Map(
    room.chat.value
      .filter(({ player }) => muted.value.includes(player))
      .map(({ player, name }) => [player, name]),
  );

  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => log.current?.scrollTo(0, log.current.scrollHeight),
    [lines.length, lines.at(-1)],
  );

  // On a phone the chat lies below the board, and in a wide game it is folded away.
  const latest = lines.at(-1);
  const quoted = useRef(0);
  useChange(room.chat.value, () => {
    if (!lines.some(({ number }) => number === quoted.current)) withdrawToast('chat');
  });
  useChange(latest?.number ?? -1, (before) => {
    if (!latest?.seated || latest.number < before) return;
    if (latest.player === connection.player.value || inSight(log.current)) return;
    quoted.current = latest.number;
    toast(quote(latest), 'chat');
  });

  const say = (event: Event) => {
    event.preventDefault();
    const text = printable(draft, MAX_LINE);
    if (!text) return;
    setDraft('');
    room.send({ type: 'say', text }).catch((error) => {
      toastError(error);
      setDraft(field.current?.value || text);
    });
  };
  const mute = (player: string) => {
    muted.value = [...muted.value, player].slice(-MAX_MUTED);
  };
  const unmute = (player: string) => {
    muted.value = muted.value.filter((other) => other !== player);
  };
  const unheard = seat === null && state.status !== 'over';
  return (
    <section class="chat" aria-label={t`Chat`}>
      <div class="chat-head">
        <h2>{t`Chat`}</h2>
        {[...silenced].map(([player, name]) => (
          <Button key={player} kind="quiet" small onClick={() => unmute(player)}>
            {t`Unmute ${{ name: isolated(shownName(name)) }}`}
          </Button>
        ))}
        {!state.tournament && room.mySeats.value.includes(state.host) && (
          <Button kind="quiet" small onClick={() => act({ type: 'set_chat', open: !open })}>
            {open ? t`Turn chat off` : t`Turn chat on`}
          </Button>
        )}
        {people.length > 0 && (
          <Button
            kind="quiet"
            small
            icon="more"
            label={t`Mute or report a player`}
            onClick={() => setSubject({ people })}
          />
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it is scrolled by keyboard */}
      <div ref={log} class="chat-log" role="log" aria-label={t`Messages`} tabIndex={0}>
        {unheard && <p class="soft">{t`The players see what you write only after the game.`}</p>}
        {lines.map((line) => (
          <Line key={line.number} line={line} onMenu={() => setSubject({ people: [line], line })} />
        ))}
      </div>
      <form onSubmit={say}>
        <input
          ref={field}
          class="input"
          aria-label={t`Message`}
          placeholder={closed ?? t`Say something kind`}
          disabled={!!closed}
          maxLength={MAX_LINE}
          dir={draft ? 'auto' : undefined}
          enterKeyHint="send"
          autocomplete="off"
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <Button type="submit" icon="chat" label={t`Send`} disabled={!!closed} />
      </form>
      {subject && (
        <ChatMenu {...subject} room={room} onMute={mute} onClose={() => setSubject(null)} />
      )}
    </section>
  );
}
