import { useState } from 'preact/hooks';
import { NameField } from '../../app/name-field';
import { stopSeeking } from '../../app/seek';
import { Refused } from '../../net/http';
import { Button } from '../../ui/button';
import { useInputGuard } from '../../ui/input-guard';
import { toastError } from '../../ui/notices';
import { ShareLink } from '../../ui/share';
import { botLevel, LevelField } from '../new/level-field';
import { clockName, listed } from '../words';
import type { Scene } from './scene';

interface Props {
  scene: Scene;
  link: string;
  onWatch(): void;
}

function Invitation({ scene: { room, state, game }, onWatch }: Props) {
  const seated = state.seats.flatMap((seat) => seat?.name ?? []);
  const sit = (event: Event) => {
    event.preventDefault();
    room.send({ type: 'join' }).then(stopSeeking, (error) => {
      // The table itself says so when someone else was quicker.
      if (!(error instanceof Refused && error.code === 'room_full')) toastError(error);
    });
  };
  return (
    <form class="card stack" onSubmit={sit}>
      <h2>A seat is free</h2>
      <p>
        Play {game.name} with {listed(seated)}
        {state.clock ? `, on a clock of ${clockName(state.clock)}.` : '.'}
      </p>
      <NameField />
      <Button type="submit" kind="primary">
        Take the seat
      </Button>
      <Button icon="eye" onClick={onWatch}>
        Just watch
      </Button>
    </form>
  );
}

function Invite({ scene: { state, seat, act }, link }: Props) {
  const [choosing, setChoosing] = useState(false);
  const guard = useInputGuard(choosing);
  const addBot = () => {
    act({ type: 'add_bot', level: botLevel.value });
    setChoosing(false);
  };
  return choosing ? (
    <div class="card stack">
      <h2>Add a computer player</h2>
      <LevelField />
      <div class="row dialog-actions" {...guard}>
        <Button onClick={() => setChoosing(false)}>Back</Button>
        <Button kind="primary" onClick={addBot}>
          Seat the computer
        </Button>
      </div>
    </div>
  ) : (
    <div class="card stack">
      <h2>Invite a friend</h2>
      <ShareLink label="Invite link" link={link} />
      {seat === state.host && (
        <Button icon="bot" {...guard} onClick={() => setChoosing(true)}>
          Add a computer player
        </Button>
      )}
    </div>
  );
}

/** Before play: the link for those who are seated, and the free seat for those who are not. */
export default function Waiting(props: Props) {
  return props.scene.seat === null ? <Invitation {...props} /> : <Invite {...props} />;
}
