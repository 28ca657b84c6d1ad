import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { connection, MAX_NAME, printable } from '../../net/session';
import { Button, LinkButton } from '../../ui/button';
import { confirm, Dialog } from '../../ui/dialog';
import { DialogForm } from '../../ui/dialog-form';
import { Segmented, TextField } from '../../ui/fields';
import { useInputGuard } from '../../ui/input-guard';
import { profilePath } from '../../ui/member-mark';
import { toastError } from '../../ui/notices';
import type { MemberRow, Membership, PersonRow } from '../../wire/protocol';
import { singleCard } from './given-cards';
import { fullName } from './person';
import { attempt, briefName, Restraints } from './restraints';

type Role = Membership['role'];

export function personOf({ player, name, username }: MemberRow): PersonRow {
  return { player, name, member: username ?? undefined };
}

function whatOrganisersCan(): string {
  return t`An organiser can do all that you can on this page, even to your own account.`;
}

export function AddMember({ onAdded, onClose }: { onAdded(): void; onClose(): void }) {
  const [username, setUsername] = useState('');
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>('member');
  const add = async () => {
    const wanted = { username, name: printable(name), role };
    singleCard.value = (await connection.request({ type: 'add_member', ...wanted })).card ?? null;
    onAdded();
  };
  const hints = {
    member: t`You get a link that signs them in.`,
    organiser: whatOrganisersCan(),
    bot: t`A program plays under this name, and is marked as a bot.`,
  };
  return (
    <Dialog title={t`Add a member`} onClose={onClose}>
      <DialogForm action={t`Add`} onSubmit={add} onClose={onClose}>
        <TextField label={t`Username`} value={username} onChange={setUsername} />
        <TextField
          label={t`Name to show (optional)`}
          maxLength={MAX_NAME}
          value={name}
          onChange={setName}
        />
        <Segmented<Role>
          label={t`Role`}
          hint={hints[role]}
          choices={[
            { value: 'member', label: t`Member` },
            { value: 'organiser', label: t`Organiser` },
            { value: 'bot', label: t`Bot` },
          ]}
          value={role}
          onChange={setRole}
        />
      </DialogForm>
    </Dialog>
  );
}

interface Props {
  row: MemberRow;
  onChange(): void;
}

function Rename({ row, username, onChange }: Props & { username: string }) {
  const [name, setName] = useState<string | null>(null);
  const close = () => setName(null);
  const rename = async () => {
    await connection.request({ type: 'rename_member', username, name: printable(name ?? '') });
    onChange();
  };
  return (
    <>
      <Button icon="person" onClick={() => setName(row.name)}>
        {t`Change their name`}
      </Button>
      {name !== null && (
        <Dialog title={t`Change their name`} onClose={close}>
          <DialogForm action={t`Save name`} onSubmit={rename} onClose={close}>
            <TextField label={t`Shown name`} maxLength={MAX_NAME} value={name} onChange={setName} />
          </DialogForm>
        </Dialog>
      )}
    </>
  );
}

function AccountActions({ row, username, onChange }: Props & { username: string }) {
  const name = briefName(row);
  const newLink = () =>
    connection
      .request({ type: 'new_link', username })
      .then(({ card }) => {
        singleCard.value = card ?? null;
      }, toastError)
      .then(onChange);
  const promote = async () => {
    const title = t`Make ${name} an organiser?`;
    if (!(await confirm({ title, text: whatOrganisersCan(), action: t`Make an organiser` })))
      return;
    await attempt({ type: 'set_role', username, role: 'organiser' }, t`${name} is an organiser.`);
    onChange();
  };
  const demote = async () => {
    const title = t`Make ${name} an ordinary member?`;
    const text = t`Only another organiser can undo this.`;
    if (!(await confirm({ title, text, action: t`Make an ordinary member` }))) return;
    const done = t`${name} is an ordinary member.`;
    await attempt({ type: 'set_role', username, role: 'member' }, done);
    onChange();
  };
  return (
    <>
      <LinkButton icon="person" href={profilePath(username)}>
        {t`See their profile`}
      </LinkButton>
      <Button icon="link" onClick={newLink}>
        {t`Make a new sign-in link`}
      </Button>
      <Rename {...{ row, username, onChange }} />
      {row.role === 'member' && (
        <Button icon="people" onClick={promote}>
          {t`Make an organiser`}
        </Button>
      )}
      {row.role === 'organiser' && (
        <Button icon="people" onClick={demote}>
          {t`Make an ordinary member`}
        </Button>
      )}
    </>
  );
}

export function MemberDialog({ row, onChange, onClose }: Props & { onClose(): void }) {
  const { username } = row;
  const remove = async (username: string) => {
    const name = briefName(row);
    const text = t`Their account and their chat lines are deleted, and this can’t be undone. Their opponents keep the games, without the name.`;
    if (
      !(await confirm({
        title: t`Remove ${name} from the site?`,
        text,
        action: t`Remove the member`,
      }))
    )
      return;
    await attempt({ type: 'remove_member', username }, t`${name} is removed.`);
    if (singleCard.value?.username === username) singleCard.value = null;
    onChange();
  };
  return (
    <Dialog title={fullName(personOf(row))} onClose={onClose}>
      <div class="action-list" {...useInputGuard(row.player)}>
        {username && <AccountActions {...{ row, username, onChange }} />}
        {row.role !== 'organiser' && (
          <Restraints person={personOf(row)} restrictions={row} onDone={onChange} />
        )}
        {username && (
          <Button kind="danger" icon="close" onClick={() => remove(username)}>
            {t`Remove the member`}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
