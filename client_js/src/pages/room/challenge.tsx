// The waiting room of a challenge, for the two whom it concerns.
import { t } from '@lingui/core/macro';
import { stopSeeking } from '../../app/seek';
import { Button } from '../../ui/button';
import { useInputGuard } from '../../ui/input-guard';
import { toastError } from '../../ui/notices';
import { Person } from '../../ui/person';
import type { SeatFrame } from '../../wire/protocol';
import type { Scene } from './scene';
import { Terms } from './terms';

function Seated({ seat }: { seat: SeatFrame }) {
  return <Person name={seat.name} member={seat.member} bot={seat.bot_account} />;
}

export default function Challenge({ scene, invited }: { scene: Scene; invited: SeatFrame }) {
  const { room, state, seat, act } = scene;
  const guard = useInputGuard();
  const host = state.seats[state.host];
  if (seat !== null || !host) {
    return (
      <div class="card stack" {...guard}>
        <h2>{t`Challenge sent`}</h2>
        <Seated seat={invited} />
        <p class="soft">{t`They hear of it on any page, or on their next visit. You can leave this page, and will be called when the game begins.`}</p>
        <Button onClick={() => act({ type: 'abort' })}>{t`Withdraw the challenge`}</Button>
      </div>
    );
  }
  return (
    <div class="card stack" {...guard}>
      <h2>{t`You are challenged`}</h2>
      <Seated seat={host} />
      <Terms scene={scene} />
      <Button
        kind="primary"
        onClick={() => room.send({ type: 'join' }).then(stopSeeking, toastError)}
      >
        {t`Accept`}
      </Button>
      <Button onClick={() => act({ type: 'decline_challenge' })}>{t`Decline`}</Button>
    </div>
  );
}
