import { t } from '@lingui/core/macro';
import { NameField } from '../../app/name-field';
import { stopSeeking } from '../../app/seek';
import { Refused } from '../../net/http';
import { member } from '../../net/membership';
import { connection } from '../../net/session';
import { Button, LinkButton } from '../../ui/button';
import { useInputGuard } from '../../ui/input-guard';
import { lazy } from '../../ui/lazy';
import { toastError } from '../../ui/notices';
import type { Scene } from './scene';
import type { Seating } from './seating';
import { Terms } from './terms';

const Invite = lazy(() => import('./invite'));
const Challenge = lazy(() => import('./challenge'));

export interface Props {
  scene: Scene;
  link: string;
  seating: Seating;
}

function Invitation({ scene, seating }: Props) {
  const { room } = scene;
  const sit = (event: Event) => {
    event.preventDefault();
    room.send({ type: 'join' }).then(stopSeeking, (error) => {
      // The table itself says so when someone else was quicker, or the host has removed the viewer.
      const now = room.state.peek();
      const isTold =
        !now?.seats.includes(null) || now.removed?.includes(connection.player.peek() ?? '');
      if (!(error instanceof Refused && error.code === 'room_full' && isTold)) toastError(error);
    });
  };
  return (
    <form class="card stack" onSubmit={sit} {...useInputGuard()}>
      <h2>{t`A seat is free`}</h2>
      <Terms scene={scene} />
      {scene.state.rated && !member.value ? (
        <LinkButton kind="primary" href="sign-in">
          {t`Sign in to take the seat`}
        </LinkButton>
      ) : (
        <>
          <NameField />
          <Button type="submit" kind="primary">
            {t`Take the seat`}
          </Button>
        </>
      )}
      <Button icon="eye" onClick={seating.watch}>
        {t`Just watch`}
      </Button>
    </form>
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
  const { scene, seating } = props;
  const { invited } = scene.state;
  if (invited && (scene.seat !== null || !seating.watching))
    return <Challenge scene={scene} invited={invited} />;
  if (scene.seat !== null) return <Invite {...props} />;
  return seating.watching ? <Watching /> : <Invitation {...props} />;
}
