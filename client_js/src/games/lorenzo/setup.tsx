import { t } from '@lingui/core/macro';
import { Switch } from '../../ui/fields';
import type { Options } from '../../wire/lorenzo';
import type { SetupProps } from '../module';

export default function Setup({ options, onChange }: SetupProps<Options>) {
  return (
    <Switch
      label={t`Leaders and advanced bonus tiles`}
      hint={t`The full game. Turn them off for the introductory one.`}
      value={options.leaders ?? true}
      onChange={(leaders) => onChange({ ...options, leaders })}
    />
  );
}
