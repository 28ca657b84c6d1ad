import { t } from '@lingui/core/macro';
import type { Game } from '../../games/catalog';
import { shownName } from '../../ui/names';
import type { Record } from '../../wire/protocol';
import { distinct } from '../words';

/** Names a player who has no name after their side. */
function playerOf(side = ''): string {
  const name = t({
    message: `${side}`,
    context: 'a side as a player’s name',
    comment: 'It is the subject of singular verbs, even where the side’s name is plural.',
  });
  return side && name;
}

/** A name for each seat of a saved game. */
export function namesIn(game: Game, record: Record): string[] {
  const given = Array.from(
    { length: record.seats ?? game.seats[0] },
    (_, seat) =>
      shownName(record.players?.[seat] ?? '') ||
      playerOf(game.module.sides?.[seat]?.name) ||
      t`Player ${{ number: seat + 1 }}`,
  );
  return distinct(given, game.module.sides);
}
