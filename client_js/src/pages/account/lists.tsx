// A member's sign-ins, and those whom they have blocked.
import { t } from '@lingui/core/macro';
import { startAfresh } from '../../app/sign-out';
import { formatDate, sentences } from '../../i18n/formats';
import { member } from '../../net/membership';
import { connection } from '../../net/session';
import { Button } from '../../ui/button';
import { confirm } from '../../ui/dialog';
import { Icon } from '../../ui/icon';
import { useInputGuard } from '../../ui/input-guard';
import { isolated, shownName } from '../../ui/names';
import { toastError } from '../../ui/notices';
import type { BlockedRow, SignInRow } from '../../wire/protocol';
import { Section } from './section';

interface Props<Row> {
  rows: Row[];
  onChange(): void;
}

async function signOutEverywhere(): Promise<void> {
  const question = {
    title: t`Sign out everywhere?`,
    text: sentences(
      t`This signs you out on every device, this one included.`,
      !member.value?.has_password &&
        t`You will need a new card from an organiser to sign in again. You can set a password in My account.`,
    ),
    action: t`Sign out everywhere`,
  };
  if (!(await confirm(question))) return;
  await connection.request({ type: 'sign_out', everywhere: true });
  await startAfresh();
}

export function SignIns({ rows, onChange }: Props<SignInRow>) {
  const guard = useInputGuard(rows.length);
  const end = (id: string) =>
    connection.request({ type: 'sign_out', sign_in: id }).then(onChange, toastError);
  return (
    <Section title={t`Sign-ins`} text={t`End any that you don’t know, or no longer use.`}>
      <div {...guard}>
        <ul class="account-list">
          {rows.map(({ id, device, created, used, current }) => (
            <li key={id}>
              <Icon name="screen" />
              <div>
                <strong>
                  {device ? <bdi translate={false}>{device}</bdi> : t`Unknown device`}
                </strong>
                <p class="soft small">
                  {sentences(
                    t`Signed in on ${{ date: formatDate(created) }}.`,
                    current
                      ? t`This is your device.`
                      : t`Last used on ${{ date: formatDate(used) }}.`,
                  )}
                </p>
              </div>
              {!current && (
                <Button small onClick={() => end(id)}>
                  {t({ message: 'End', context: 'a sign-in' })}
                </Button>
              )}
            </li>
          ))}
        </ul>
      </div>
      <Button icon="leave" onClick={() => signOutEverywhere().catch(toastError)}>
        {t`Sign out everywhere`}
      </Button>
    </Section>
  );
}

export function Blocked({ rows, onChange }: Props<BlockedRow>) {
  const guard = useInputGuard(rows.length);
  const lift = (player: string) =>
    connection.request({ type: 'block', player, lift: true }).then(onChange, toastError);
  return (
    <Section
      title={t`Blocked players`}
      text={t`They can’t challenge you, join your games or be paired with you, and you don’t see their chat.`}
    >
      {rows.length ? (
        <div {...guard}>
          <ul class="account-list">
            {rows.map(({ player, name }) => (
              <li key={player}>
                <Icon name="block" />
                <div>
                  <bdi translate={false}>{shownName(name)}</bdi>
                </div>
                <Button
                  small
                  aria-label={t`Unblock ${{ name: isolated(shownName(name)) }}`}
                  onClick={() => lift(player)}
                >
                  {t`Unblock`}
                </Button>
              </li>
            ))}
          </ul>
        </div>
      ) : (
        <p class="soft">{t`You have blocked nobody.`}</p>
      )}
    </Section>
  );
}
