import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/dialog';
import { Icon } from '../../ui/icon';
import { useInputGuard } from '../../ui/input-guard';
import { MemberMark } from '../../ui/member-mark';
import { ShareLink } from '../../ui/share';
import type { SeatFrame } from '../../wire/protocol';
import { botLevel, LevelField } from '../new/level-field';
import type { Scene } from './scene';
import type { Props } from './waiting';
import './invite.css';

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
            {taken.member ? (
              <MemberMark member={taken.member} bot={taken.bot_account} />
            ) : (
              <Icon name={taken.bot ? 'bot' : 'person'} />
            )}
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

/** For those who are seated: the link, and for the host ways to fill and free seats. */
export default function Invite({ scene, link, seating }: Props) {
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
      <LevelField game={scene.game} />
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
          {state.rated ? (
            <p class="soft small">{t`The game is rated, so only a member can take a seat.`}</p>
          ) : (
            <Button icon="bot" {...guard} onClick={() => setChoosing(true)}>
              {t`Add a computer player`}
            </Button>
          )}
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
