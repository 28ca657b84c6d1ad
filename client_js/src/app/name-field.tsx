import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { hasMemberToken } from '../net/identity';
import { MAX_NAME, playerName, printable } from '../net/session';
import { TextField } from '../ui/text-field';

/** Saves as one types, so every such field shows the same name, and none has one to lose. */
export function NameField({ hint }: { hint?: string }) {
  const [typed, setTyped] = useState('');
  // A member's name is the one in their account.
  if (hasMemberToken.value) return null;
  return (
    <TextField
      label={t`Your name`}
      placeholder={t`Guest`}
      hint={hint}
      maxLength={MAX_NAME}
      value={printable(typed) === playerName.value ? typed : playerName.value}
      onChange={(text) => {
        setTyped(text);
        playerName.value = printable(text);
      }}
    />
  );
}
