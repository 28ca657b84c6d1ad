import { t } from '@lingui/core/macro';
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

export function LevelField() {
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
