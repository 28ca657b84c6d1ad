import { t } from '@lingui/core/macro';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useKept } from '../../app/visits';
import { connection, printable } from '../../net/session';
import { Button } from '../../ui/button';
import { useChange } from '../../ui/change';
import { brief, isolated, shownName } from '../../ui/names';
import { toast, toastError } from '../../ui/notices';
import { stored } from '../../ui/stored';
import type { ChatLine } from '../../wire/protocol';
import type { Scene } from './scene';
import './chat.css';

const MAX_LINE = 300;
const MAX_QUOTED = 60;
const MAX_MUTED = 200;

/** Player ids, since names can be changed. */
const muted = stored<string[]>('muted', []);

function Line({ line }: { line: ChatLine }) {
  const name = shownName(line.name);
  const mute = () => {
    muted.value = [...muted.value, line.player].slice(-MAX_MUTED);
  };
  return (
    <div class="chat-line">
      <p>
        <bdi class="chat-name" translate={false}>
          {name}
        </bdi>
        {!line.seated && <span class="soft"> {t`(watching)`}</span>} <bdi>{line.text}</bdi>
      </p>
      {line.player !== connection.player.value && (
        <Button kind="quiet" icon="muted" label={t`Mute ${name}`} onClick={mute} />
      )}
    </div>
  );
}

function inSight(element: Element | null): boolean {
  const box = element?.getBoundingClientRect();
  return !!box?.height && box.top < innerHeight;
}

function quote({ name, text }: ChatLine): string {
  const start = printable(text, MAX_QUOTED);
  return `${brief(shownName(name))}: ${isolated(start)}${start === text ? '' : '…'}`;
}

export function Chat({ scene: { room, state, seat, act } }: { scene: Scene }) {
  const [draft, setDraft] = useKept('chat', '');
  const field = useRef<HTMLInputElement>(null);
  const open = !state.chat_off;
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
  useChange(latest?.number ?? -1, (before) => {
    if (!latest?.seated || latest.number < before) return;
    if (latest.player !== connection.player.value && !inSight(log.current))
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
        {room.mySeats.value.includes(state.host) && (
          <Button kind="quiet" small onClick={() => act({ type: 'set_chat', open: !open })}>
            {open ? t`Turn chat off` : t`Turn chat on`}
          </Button>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it is scrolled by keyboard */}
      <div ref={log} class="chat-log" role="log" aria-label={t`Messages`} tabIndex={0}>
        {unheard && <p class="soft">{t`The players see what you write only after the game.`}</p>}
        {lines.map((line) => (
          <Line key={line.number} line={line} />
        ))}
      </div>
      <form onSubmit={say}>
        <input
          ref={field}
          class="input"
          aria-label={t`Message`}
          placeholder={open ? t`Say something kind` : t`The host has turned chat off`}
          disabled={!open}
          maxLength={MAX_LINE}
          dir={draft ? 'auto' : undefined}
          enterKeyHint="send"
          autocomplete="off"
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <Button type="submit" icon="chat" label={t`Send`} disabled={!open} />
      </form>
    </section>
  );
}
