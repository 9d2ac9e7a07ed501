import { defineProcessor } from '@headrace/sdk';
import { createClient } from '../client/client.ts';
import { describeUrl } from '../client/exchange.ts';
import { migrateProxy } from '../client/properties.ts';
import { checkHeader } from '../headers.ts';
import { Invoker } from './invoker.ts';
import { RELATIONSHIPS } from './outcome.ts';
import { FORM_FIELD, headerProperty, invokeProperties } from './properties.ts';
import { migrateRetiredType } from './retired-types.ts';

export default defineProcessor({
  type: 'org.apache.nifi.processors.standard.InvokeHTTP',
  formerly: ['org.apache.nifi.processors.standard.GetHTTP', 'org.apache.nifi.processors.standard.PostHTTP'],
  summary: 'Sends an HTTP request for each FlowFile, or polls a URL when nothing feeds it.',
  details:
    'The request goes to `Original` on status 2xx, to `Retry` on 5xx, to `No Retry` on any other, and to `Failure` if there is no answer. The body and headers of a 2xx answer go to `Response`.',
  differences: [
    'A POST, PUT or PATCH that is answered with 301 is sent again with its body. NiFi follows with a GET and reports success for data that never arrived.',
    'A redirect to another origin gets no header that holds a secret.',
    'As a source, a failed request fails the run, except under `--continuous`. NiFi only logs it.',
    'A cached response is always checked with the server before it is used.',
  ],
  input: 'allowed',
  effect: 'calls',
  properties: invokeProperties,
  dynamic: headerProperty,
  relationships: RELATIONSHIPS,
  writes: {
    'invokehttp.status.code': 'The status of the response.',
    'invokehttp.status.message': 'The text that came with the status.',
    'invokehttp.response.body': 'The start of a response that is not 2xx.',
    'invokehttp.request.url': 'The URL that was asked for.',
    'invokehttp.request.duration': 'How long the exchange took, in milliseconds.',
    'invokehttp.response.url': 'The URL that answered, after redirects.',
    'invokehttp.tx.id': 'The same UUID on a request and its response.',
    'invokehttp.remote.dn': "The subject of the server's certificate.",
    'invokehttp.java.exception.class': 'On failure, the name that NiFi gives this kind of fault.',
    'invokehttp.java.exception.message': 'On failure, the cause.',
  },
  migrate(settings) {
    migrateProxy(settings);
    migrateRetiredType(settings);
  },
  validate({ dynamic, sendsBody, formName, username, password, tokens, http2Disabled, http2Required }, validation) {
    const names = [...dynamic.keys()];
    if (sendsBody && !formName && names.some((name) => name.startsWith(FORM_FIELD))) {
      validation.error(
        'With form fields, the content needs a field too. Set "Request Multipart Form-Data Name", or turn "Request Body Enabled" off.',
      );
    }
    if (formName?.template.source && !sendsBody)
      validation.error('"Request Multipart Form-Data Name" needs "Request Body Enabled".');
    if (tokens && (username || password)) validation.error('Use either OAuth2 or a username and password, not both.');
    if (http2Disabled && http2Required) validation.error('HTTP/2 cannot be both disabled and required.');
    for (const name of names) if (!name.startsWith(FORM_FIELD)) checkHeader(name, '');
  },
  async create(values, context) {
    const client = await createClient({
      ...values,
      http2: values.http2Required ? 'required' : values.http2Disabled ? 'disabled' : 'allowed',
      username: values.username?.trim(),
      keepsCookies: values.cookies === 'ACCEPT_ALL',
      cacheSize: values.caches ? values.cacheSize : undefined,
      discardsRefusedTokens: values.tokenRefresh === 'ON_UNAUTHORIZED_RESPONSE',
    });
    const remembers = values.onlyChanges && !context.hasInput;
    const state = remembers ? await context.state(describeUrl(values.url().parsed)) : undefined;
    const invoker = new Invoker(values, context, client, state);
    return {
      poll: (to) => invoker.poll(to),
      ...(context.isRetried ? { transform: invoker.transform.bind(invoker) } : { batch: invoker.batch.bind(invoker) }),
      close: client.close,
    };
  },
});
