import {
  Content,
  defineProcessor,
  property,
  Secret,
  type FlowFile,
  type PerFlowFile,
  type Property,
} from '@headrace/sdk';
import { createClient } from '../client/client.ts';
import { isSuccess, parseUrl } from '../client/exchange.ts';
import { clientTlsProperty } from '../client/properties.ts';

const FORM = ['Content-Type', 'application/x-www-form-urlencoded'];

/** Whoever knows the path can post, so it is masked wherever it turns up. */
function parseWebhook(text: string): URL {
  const url = parseUrl(text);
  if (url.pathname !== '/') void new Secret(url.pathname);
  return url;
}

function parseAttachment(text: string): object {
  const attachment: unknown = JSON.parse(text);
  if (typeof attachment !== 'object' || !attachment || Array.isArray(attachment)) throw new Error('expected an object');
  return attachment;
}

const optional = (name: string, formerly: string, description: string): Property<PerFlowFile<string> | undefined> =>
  property.text(name, { formerly, description, expressions: 'flowfile' });

export default defineProcessor({
  type: 'org.apache.nifi.processors.slack.PutSlack',
  summary: 'Posts a message to an incoming webhook of Slack, or of a service that takes the same form.',
  details: 'It is tested against a stand-in, not against Slack.',
  effect: 'writes',
  properties: {
    url: {
      ...property.parsed('Webhook URL', parseWebhook, {
        required: true,
        formerly: 'webhook-url',
        expressions: 'flowfile',
        description: 'Where to post.',
      }),
      sensitive: true,
    },
    text: property.text('Webhook Text', {
      required: true,
      formerly: 'webhook-text',
      expressions: 'flowfile',
      description: 'The message.',
    }),
    channel: optional('Channel', 'channel', "`#channel` or `@user`, in place of the webhook's own."),
    username: optional('Username', 'username', 'The name to post under.'),
    iconUrl: optional('Icon URL', 'icon-url', "The sender's picture."),
    emoji: optional('Icon Emoji', 'icon-emoji', "The sender's picture, such as `:ghost:`."),
    tls: clientTlsProperty,
  },
  dynamic: property.parsed('Any name', parseAttachment, {
    expressions: 'flowfile',
    description: 'An attachment, as a JSON object.',
  }),
  relationships: ['success', 'failure'],
  async create({ url, text, channel, username, iconUrl, emoji, tls, dynamic }, context) {
    const client = await createClient({ tls, connectTimeout: 10_000, readTimeout: 30_000 });

    function formFor(flowFile: FlowFile): Content {
      const message = {
        text: text(flowFile),
        channel: channel?.(flowFile) || undefined,
        username: username?.(flowFile) || undefined,
        icon_url: iconUrl?.(flowFile) || undefined,
        icon_emoji: emoji?.(flowFile) || undefined,
        attachments: dynamic.size > 0 ? Array.from(dynamic.values(), (each) => each(flowFile)) : undefined,
      };
      if (message.text === '') throw new Error('Webhook Text is empty.');
      if (!/^[#@]/.test(message.channel ?? '#')) throw new Error('Channel must start with # or @.');
      return Content.from(new URLSearchParams({ payload: JSON.stringify(message) }).toString());
    }

    return {
      close: client.close,
      async transform(flowFile, to) {
        try {
          const request = { method: 'POST', url: url(flowFile), headers: FORM, body: formFor(flowFile), keep: 200 };
          const response = await client.send({ ...request, transaction: context.transaction });
          if (!isSuccess(response))
            throw new Error(
              `${request.url.origin} answered ${response.status}: ${response.content.bytes().toString()}`,
            );
        } catch (error) {
          return to.failure.penalized(flowFile, error);
        }
        to.success(flowFile);
      },
    };
  },
});
