import { Segmented } from '../../ui/fields';
import { stored } from '../../ui/stored';

const LEVELS = [
  'Gentle: kind to a child.',
  'Easy: for your first few games.',
  'Steady: it punishes slips.',
  'Strong: it plans well ahead.',
  'Its very best.',
];

export const botLevel = stored('level', 2);

export function LevelField() {
  return (
    <Segmented
      label="Computer’s level"
      value={botLevel.value}
      hint={LEVELS[botLevel.value - 1]}
      choices={LEVELS.map((_, at) => ({ value: at + 1, label: at + 1 }))}
      onChange={(level) => {
        botLevel.value = level;
      }}
    />
  );
}
