// Hiding, silencing and banning: the same in a room, in a report and in the list of members.
import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { formatDuration, sentences } from '../../i18n/formats';
import { site } from '../../net/membership';
import { connection } from '../../net/session';
import { Button } from '../../ui/button';
import { confirm, Dialog } from '../../ui/dialog';
import { DialogForm } from '../../ui/dialog-form';
import { Segmented } from '../../ui/fields';
import { brief, shownName } from '../../ui/names';
import { toast, toastError } from '../../ui/notices';
import type { PersonRow, Request } from '../../wire/protocol';
import { isSilenced, type Restrictions } from './person';

const SILENCES = [
  { minutes: 10, length: { minute: 10 } },
  { minutes: 60, length: { hour: 1 } },
  { minutes: 1440, length: { day: 1 } },
  { minutes: 10_080, length: { day: 7 } },
];

/** Says `done`, or why it was refused. */
export function attempt(request: Request, done: string): Promise<void> {
  return connection.request(request).then(() => toast(done, 'act'), toastError);
}

export function hideLine(room: string, number: number): Promise<void> {
  return attempt({ type: 'hide_line', room, number }, t`The line is hidden.`);
}

export function briefName(person: { name: string }): string {
  return brief(shownName(person.name || 'Guest'));
}

function SilenceDialog(props: { person: PersonRow; onDone(): void; onClose(): void }) {
  const { person } = props;
  const [minutes, setMinutes] = useState(60);
  const name = briefName(person);
  const silence = async () => {
    await connection.request({
      type: 'silence',
      player: person.player,
      name: person.name,
      minutes,
    });
    toast(t`${name} is silenced.`, 'act');
    props.onDone();
  };
  return (
    <Dialog title={t`Silence ${name}?`} onClose={props.onClose}>
      <DialogForm action={t`Silence`} onSubmit={silence} onClose={props.onClose}>
        <Segmented
          label={t`For how long`}
          hint={t`They can still play, but can’t write in any chat.`}
          choices={SILENCES.map((one) => ({
            value: one.minutes,
            label: formatDuration(one.length),
          }))}
          value={minutes}
          onChange={setMinutes}
        />
      </DialogForm>
    </Dialog>
  );
}

interface Props {
  person: PersonRow;
  /** Where they are known, they can be lifted. */
  restrictions?: Restrictions;
  small?: boolean;
  onDone(): void;
}

export function Restraints({ person, restrictions, small, onDone }: Props) {
  const [silencing, setSilencing] = useState(false);
  const { player } = person;
  const name = briefName(person);
  const ban = async () => {
    const text = sentences(
      t`They are put out at once, and stay out until an organiser lifts the ban.`,
      !person.member &&
        !site.value?.members_only &&
        t`A guest can come back as someone new, from another browser or a private window.`,
    );
    if (!(await confirm({ title: t`Ban ${name}?`, text, action: t`Ban` }))) return;
    await attempt({ type: 'ban', player, name: person.name }, t`${name} is banned.`);
    onDone();
  };
  const liftBan = () =>
    attempt({ type: 'ban', player, lift: true }, t`${name} can come back.`).then(onDone);
  const liftSilence = () =>
    attempt({ type: 'silence', player, minutes: 0 }, t`${name} can write again.`).then(onDone);
  return (
    <>
      {restrictions && isSilenced(restrictions) ? (
        <Button small={small} icon="sound" onClick={liftSilence}>
          {t`Lift the silence`}
        </Button>
      ) : (
        <Button small={small} icon="muted" onClick={() => setSilencing(true)}>
          {t`Silence`}
        </Button>
      )}
      {restrictions?.banned ? (
        <Button small={small} icon="undo" onClick={liftBan}>
          {t`Lift the ban`}
        </Button>
      ) : (
        <Button small={small} kind="danger" icon="block" onClick={ban}>
          {t`Ban`}
        </Button>
      )}
      {silencing && (
        <SilenceDialog person={person} onDone={onDone} onClose={() => setSilencing(false)} />
      )}
    </>
  );
}
