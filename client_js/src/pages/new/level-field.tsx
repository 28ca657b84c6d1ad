import { t } from '@lingui/core/macro';
import type { GameInfo } from '../../games/catalog';
import { Segmented } from '../../ui/fields';
import { stored } from '../../ui/stored';

const levels = () => [
  t`Gentle: kind to a child.`,
  t`Easy: for your first few games.`,
  t`Steady: it punishes slips.`,
  t`Strong: it plans well ahead.`,
  t`Its very best.`,
];

export const botLevel = stored('level', 2);

export function LevelField({ game }: { game: GameInfo }) {
  if (game.computer === 'one_level') return null;
  if (game.computer === 'random') {
    return <p class="soft">{t`In this game, the computer moves at random.`}</p>;
  }
  return (
    <Segmented
      label={t`Computer’s level`}
      value={botLevel.value}
      hint={levels()[botLevel.value - 1]}
      choices={levels().map((_, at) => ({ value: at + 1, label: at + 1 }))}
      onChange={(level) => {
        botLevel.value = level;
      }}
    />
  );
}
