import { t } from '@lingui/core/macro';
import { shownName } from '../../ui/names';
import { clockName, listed } from '../words';
import type { Scene } from './scene';

/** What someone agrees to by taking a seat. */
export function Terms({ scene: { state, game, options } }: { scene: Scene }) {
  const described = game.module.describeOptions?.(options);
  const seated = listed(state.seats.flatMap((seat) => (seat ? shownName(seat.name) : [])));
  const [title, clock] = [game.name, clockName(state.clock)];
  return (
    <>
      <p>
        {state.clock
          ? t`Play ${title} with ${seated}, on a clock of ${clock}.`
          : t`Play ${title} with ${seated}.`}
      </p>
      {state.from_position && <p class="soft">{t`The game starts from a set position.`}</p>}
      {state.rated && <p>{t`The game is rated.`}</p>}
      {described && <p class="soft">{described}</p>}
    </>
  );
}
