import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { NameField } from '../../app/name-field';
import { stopSeeking } from '../../app/seek';
import { Refused } from '../../net/http';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/dialog';
import { Icon } from '../../ui/icon';
import { useInputGuard } from '../../ui/input-guard';
import { shownName } from '../../ui/names';
import { toastError } from '../../ui/notices';
import { ShareLink } from '../../ui/share';
import type { SeatFrame } from '../../wire/protocol';
import { botLevel, LevelField } from '../new/level-field';
import { clockName, listed } from '../words';
import type { Scene } from './scene';
import type { Seating } from './seating';
import './waiting.css';

interface Props {
  scene: Scene;
  link: string;
  seating: Seating;
}

function Invitation({ scene: { room, state, game, options }, seating }: Props) {
  const described = game.module.describeOptions?.(options);
  const seated = listed(state.seats.flatMap((seat) => (seat ? shownName(seat.name) : [])));
  const [title, clock] = [game.name, clockName(state.clock)];
  const sit = (event: Event) => {
    event.preventDefault();
    room.send({ type: 'join' }).then(stopSeeking, (error) => {
      // The table itself says so when someone else was quicker, or the host has removed the viewer.
      if (!(error instanceof Refused && error.code === 'room_full')) toastError(error);
    });
  };
  return (
    <form class="card stack" onSubmit={sit} {...useInputGuard()}>
      <h2>{t`A seat is free`}</h2>
      <p>
        {state.clock
          ? t`Play ${title} with ${seated}, on a clock of ${clock}.`
          : t`Play ${title} with ${seated}.`}
      </p>
      {described && <p class="soft">{described}</p>}
      <NameField />
      <Button type="submit" kind="primary">
        {t`Take the seat`}
      </Button>
      <Button icon="eye" onClick={seating.watch}>
        {t`Just watch`}
      </Button>
    </form>
  );
}

/** For the host: everyone else who has a seat, each with a way to free it. */
function Guests({ scene: { state, names, plainNames, act } }: { scene: Scene }) {
  const guests = state.seats.flatMap((taken, at) =>
    taken && at !== state.host ? { taken, at } : [],
  );
  const guard = useInputGuard(guests.map(({ taken }) => taken.player).join());
  async function remove({ player, bot }: SeatFrame, at: number): Promise<void> {
    const question = {
      title: t`Remove ${{ name: names[at] ?? '' }}?`,
      text: t`They can watch, but can’t take a seat in this game again.`,
      action: t`Remove`,
    };
    if (bot || (await confirm(question))) act({ type: 'remove_guest', player });
  }
  if (!guests.length) return null;
  return (
    <div {...guard}>
      <ul class="guests" aria-label={t`Guests`}>
        {guests.map(({ taken, at }) => (
          <li key={taken.player}>
            <Icon name={taken.bot ? 'bot' : 'person'} />
            <bdi translate={false}>{plainNames[at]}</bdi>
            <Button
              small
              aria-label={t`Remove ${{ name: names[at] ?? '' }}`}
              onClick={() => remove(taken, at)}
            >
              {t`Remove`}
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Invite({ scene, link, seating }: Props) {
  const { state, seat, act } = scene;
  const [choosing, setChoosing] = useState(false);
  const guard = useInputGuard(choosing);
  const addBot = () => {
    act({ type: 'add_bot', level: botLevel.value });
    setChoosing(false);
  };
  return choosing ? (
    <div class="card stack">
      <h2>{t`Add a computer player`}</h2>
      <LevelField />
      <div class="row dialog-actions" {...guard}>
        <Button onClick={() => setChoosing(false)}>{t`Back`}</Button>
        <Button kind="primary" onClick={addBot}>
          {t`Seat the computer`}
        </Button>
      </div>
    </div>
  ) : (
    <div class="card stack">
      <h2>{t`Invite a friend`}</h2>
      <ShareLink label={t`Invite link`} link={link} />
      {seat === state.host && (
        <>
          <Button icon="bot" {...guard} onClick={() => setChoosing(true)}>
            {t`Add a computer player`}
          </Button>
          <Guests scene={scene} />
        </>
      )}
      {seat !== state.host && (
        <Button icon="eye" {...guard} onClick={seating.giveUpSeat}>
          {t`Give up the seat`}
        </Button>
      )}
    </div>
  );
}

/** In place of a board that is secret until play begins. */
function Watching() {
  return (
    <div class="card stack">
      <h2>{t`You are watching`}</h2>
      <p class="soft">{t`The board appears when the game begins.`}</p>
    </div>
  );
}

/** Before play: the link for those who are seated, and the free seat for those who are not. */
export default function Waiting(props: Props) {
  if (props.scene.seat !== null) return <Invite {...props} />;
  return props.seating.watching ? <Watching /> : <Invitation {...props} />;
}
