import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { Trans } from '#trans';
import { site } from '../../net/membership';
import { MAX_NAME, printable } from '../../net/session';
import { Button } from '../../ui/button';
import { Segmented, Switch, TextField } from '../../ui/fields';
import { Loading } from '../../ui/lazy';
import type { SiteFrame } from '../../wire/protocol';
import { attempt } from './restraints';

type Change = Partial<Pick<SiteFrame, 'name' | 'registration' | 'chat'>>;

export function SiteSettings() {
  const [typed, setTyped] = useState<string | null>(null);
  // Shown until the server has answered, so that a switch doesn't spring back.
  const [sent, setSent] = useState<Change>({});
  if (!site.value) return <Loading />;
  const { name, registration, chat, members_only } = { ...site.value, ...sent };
  const save = (change: Change) => {
    setSent(change);
    void attempt({ type: 'set_site', ...change }, t`Saved.`).then(() =>
      setSent((latest) => (latest === change ? {} : latest)),
    );
  };
  const wanted = printable(typed ?? name);
  const rename = (event: Event) => {
    event.preventDefault();
    save({ name: wanted });
  };
  return (
    <>
      <div class="card organise-panel stack">
        <form class="site-name" onSubmit={rename}>
          <TextField
            label={t`The site’s name`}
            maxLength={MAX_NAME}
            value={typed ?? name}
            onChange={setTyped}
          />
          <Button kind="primary" type="submit" disabled={wanted === name}>
            {t`Save`}
          </Button>
        </form>
        {!members_only && (
          <Switch
            label={t`Anyone can register`}
            hint={t`When this is off, only organisers can add members.`}
            value={registration}
            onChange={(registration) => save({ registration })}
          />
        )}
        <Segmented<SiteFrame['chat']>
          label={t`Who may chat`}
          choices={[
            { value: 'everyone', label: t({ message: 'Everyone', context: 'who may chat' }) },
            { value: 'members', label: t({ message: 'Members', context: 'who may chat' }) },
            { value: 'nobody', label: t({ message: 'Nobody', context: 'who may chat' }) },
          ]}
          value={chat}
          onChange={(chat) => save({ chat })}
        />
      </div>
      <p class="soft">
        {members_only ? (
          <Trans>
            <strong>This site is closed.</strong> Only members can enter, and nobody can register,
            since it was started with <code>--access&nbsp;members</code>.
          </Trans>
        ) : (
          <Trans>
            <strong>This site is open.</strong> Guests can play and watch. To let only members in,
            start it with <code>--access&nbsp;members</code>.
          </Trans>
        )}
      </p>
    </>
  );
}
