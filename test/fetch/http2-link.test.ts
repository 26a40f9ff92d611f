import { expect } from 'chai';
import { Http2Link } from '../../src/fetch/http2/http2-link.js';
import { Flag, frame, FrameReader, FrameType, headerFrames, PREFACE } from '../../src/fetch/http2/wire/frames.js';
import { encodeFields, FieldDecoder } from '../../src/fetch/http2/wire/hpack.js';

const GET = { method: 'GET', target: '/', fields: [] };
const numbers = (...list) => Buffer.from(list.map((each) => each.toString(16).padStart(8, '0')).join(''), 'hex');
const block = (fields, isLast = false) => headerFrames(1, encodeFields(fields), isLast);
const head = (fields = [], status = '200', isLast = false) => block([[':status', status], ...fields], isLast);
const data = (text, flags: number = Flag.EndStream) => frame(FrameType.Data, flags, 1, Buffer.from(text));
const length = (value) => ['content-length', String(value)];
const goAway = (last, code = 0) => frame(FrameType.GoAway, 0, 0, numbers(last, code));

/** A link whose server is the test. */
function openLink() {
  const written = [];
  const socket = {
    write: (bytes) => written.push(bytes),
    setNoDelay: () => Object.assign(socket, { hasNoDelay: true }),
  };
  const connection = { socket, close: () => (connection.listener = undefined) };
  return {
    socket,
    link: new Http2Link(connection, 'site.test'),
    hear: (...frames) => connection.listener?.onBytes(Buffer.concat(frames.flat())),
    sent: (type) =>
      [...new FrameReader().framesIn(Buffer.concat(written).subarray(PREFACE.length))].filter(
        (each) => each.type === type,
      ),
  };
}

async function whole(asked) {
  const { status, fields, body } = await asked;
  let text = '';
  for await (const bytes of body) text += bytes;
  return { status, fields, text };
}

function exchange(frames, request = GET) {
  const { link, hear } = openLink();
  const asked = link.send(request);
  hear(...frames);
  return whole(asked);
}

const faultOf = (promise) =>
  promise.then(
    () => 'none',
    ({ message }) => message,
  );

describe('an HTTP/2 link', () => {
  for (const [name, fields] of Object.entries({
    "HTTP/1's headers": ['keep-alive', 'upgrade', 'connection', 'transfer-encoding'].map((each) => [each, 'a']),
    'a name in upper case': [['X-A', 'b']],
    'its length twice': [length(2), length(2)],
    'a length of -1': [length(-1)],
    'a head of 200 KB': [['a', 'b'.repeat(200_000)]],
    '2,500 fields': Array(2500).fill(['a', 'b']),
  })) {
    it(`takes a reply with ${name}`, async () => {
      expect(await exchange([head(fields), data('hi')])).to.eql({ status: 200, fields, text: 'hi' });
    });
  }

  for (const [name, [frames, status, text, method = 'GET']] of Object.entries({
    'a redirect that lacks its body': [[head([length(9)], '301', true)], 301, ''],
    'a 204 with a body': [[head([], '204'), data('hi')], 204, 'hi'],
    'a 304 with a length': [[head([length(9)], '304'), data('')], 304, ''],
    'the answer to HEAD': [[head([length(9)]), data('')], 200, '', 'HEAD'],
    'interim heads and trailers': [[head([], '103'), head(), data('hi', 0), block([['a', 'b']], true)], 200, 'hi'],
    'a padded body': [[head(), data('\x03hi\0\0\0', Flag.Padded | Flag.EndStream)], 200, 'hi'],
    'a head with padding and priority': [[frame(1, 0x2d, 1, Buffer.from('01000000001088ff', 'hex'))], 200, ''],
    'a body that goes on behind a notice of failure': [[head(), data('h', 0), goAway(1, 11), data('i')], 200, 'hi'],
    'a whole reply that is then reset': [[head(), data('hi'), frame(FrameType.Reset, 0, 1, numbers(8))], 200, 'hi'],
    'a reply among unknown frames': [[frame(77, 0, 0), head(), frame(77, 0, 1), data('hi')], 200, 'hi'],
  })) {
    it(`takes ${name}`, async () => expect(await exchange(frames, { ...GET, method })).to.include({ status, text }));
  }

  const longField = Buffer.concat([Buffer.of(0x40), encodeFields([['a', 'b'.repeat(4000)]]).subarray(1)]);
  for (const [fault, frames] of [
    ['bad status', [block([['a', 'b']])]],
    ['no final status', [head([], '103', true)]],
    ['bad Content-Length', [head([length('x')])]],
    ['not 9 bytes long', [head([length(9)]), data('hi')]],
    ['not 1 bytes long', [head([length(1)]), data('hi', 0)]],
    ['before its head', [data('hi')]],
    ['declined the request (error code 11)', [goAway(0, 11)]],
    ['overruns its window', [head(), Array(17).fill(data('a'.repeat(16_000), 0))]],
    ['reset with code 0', [head(), frame(FrameType.Reset, 0, 1, numbers(0))]],
    ['too short', [frame(FrameType.WindowUpdate, 0, 0)]],
    ['its padding', [head(), data('\x09hi', Flag.Padded)]],
    ['out of order', [frame(FrameType.Headers, 0, 1), data('hi')]],
    ['answers no request', [headerFrames(3, Buffer.of(0x88), true)]],
    ['pushed', [frame(FrameType.PushPromise, 4, 1, numbers(2))]],
    ['4740180 bytes long', [Buffer.from('HTTP/1.1 400 Bad\r\n\r\n')]],
    ['too many pings', Array(2000).fill(frame(FrameType.Ping, 0, 0, numbers(0, 0)))],
  ]) {
    it(`fails with "${fault}"`, async () => expect(await faultOf(exchange(frames))).to.include(fault));
  }

  it('holds a head to 1 MiB, however it grows', async () => {
    for (const frames of [
      [headerFrames(1, Buffer.concat([longField, Buffer.alloc(300, 0xbe)]), true)],
      [frame(FrameType.Headers, 0, 1), Array(120_000).fill(frame(FrameType.Continuation, 0, 1))],
      Array(300).fill(head([['a', 'b'.repeat(4000)]], '103')),
    ])
      expect(await faultOf(exchange(frames))).to.include('over 1 MiB');
  });

  it('lets no header add a line, in either direction', async () => {
    const { link, hear, sent } = openLink();
    const asked = link.send({ ...GET, fields: Object.entries({ 'X-A': ' b\r\nc: d ', Connection: 'close' }) });
    hear(head(Object.entries({ a: 'b\r\nc: \0\x01', 'd\r\ne': 'f' }), '200', true));
    expect((await asked).fields).to.eql([['a', 'b  c:  ?']]);
    expect([...new FieldDecoder().fieldsIn(sent(FrameType.Headers)[0].payload)].slice(4)).to.eql([['x-a', 'b  c: d']]);
  });

  it('reads frames that come a byte at a time', async () => {
    const { link, hear } = openLink();
    const asked = link.send(GET);
    for (const byte of Buffer.concat([...head([['a', 'b'.repeat(17_000)]]), data('hi')])) hear(Buffer.of(byte));
    expect([(await whole(asked)).text, link.isReusable]).to.eql(['hi', true]);
  });

  it('answers a ping while it is idle, and is not used again after a notice of the end', async () => {
    const { link, hear, sent } = openLink();
    const asked = link.send(GET);
    hear(head([], '200', true));
    await whole(asked);
    hear(frame(FrameType.Ping, 0, 0, numbers(1, 2)));
    expect([sent(FrameType.Ping)[0].payload, link.isReusable]).to.eql([numbers(1, 2), true]);
    hear(goAway(1));
    expect(link.isReusable).to.equal(false);
  });

  it('lets the server go on only as the body is read, and tells it without delay', async () => {
    const { link, hear, sent, socket } = openLink();
    const allowed = () => sent(FrameType.WindowUpdate).flatMap((each) => (each.streamId === 1 ? each.payload : []));
    const asked = link.send(GET);
    hear(head(), Array(16).fill(data('a'.repeat(16_000), 0)));
    expect(allowed()).to.eql([]);
    await (await asked).body.next();
    expect([allowed(), socket.hasNoDelay]).to.eql([[numbers(256_000)], true]);
  });

  it('lets the server get up to 8 MiB ahead of a reader that waits for it', async () => {
    const { link, hear, sent } = openLink();
    const asked = link.send(GET);
    hear(head());
    const { body } = await asked;
    const piece = data('a'.repeat(16_384), 0);
    const leads = [];
    let received = 0;
    let lead = 256 * 1024;
    while (leads.length < 7) {
      const read = body.next();
      hear(Array(lead / 16_384).fill(piece));
      received += (await read).value.length;
      const updates = sent(FrameType.WindowUpdate).filter((each) => each.streamId === 1);
      lead = updates.reduce((sum, each) => sum + each.payload.readUInt32BE(), 256 * 1024) - received;
      leads.push(lead / 1024);
    }
    expect(leads).to.eql([512, 1024, 2048, 4096, 8192, 8192, 8192]);
  });

  it('has as many requests under way as the server allows, and keeps their replies apart', async () => {
    const { link, hear, sent } = openLink();
    const streams = () => sent(FrameType.Headers).map((each) => each.streamId);
    const answer = (id, status) => headerFrames(id, encodeFields([[':status', status]]), true);
    const asked = Array.from({ length: 5 }, () => link.send(GET).catch((error) => error));
    expect(streams()).to.eql([1]);
    hear(frame(FrameType.Settings, 0, 0, Buffer.from('000300000002', 'hex')));
    expect(streams()).to.eql([1, 3]);
    hear(answer(3, '203'));
    hear(frame(FrameType.Reset, 0, 5, numbers(2)));
    hear(goAway(2 ** 31 - 1));
    expect(await asked[4]).to.include({ isTransient: true });
    hear(goAway(5), answer(1, '201'));
    const results = (await Promise.all(asked)).map(({ status, isTransient }) => status ?? isTransient);
    expect([streams(), results]).to.eql([
      [1, 3, 5, 7],
      [201, 203, false, true, true],
    ]);
  });

  it('sends no more of a body than both windows allow', () => {
    const { link, hear, sent } = openLink();
    const bodyBytes = () => sent(FrameType.Data).reduce((sum, each) => sum + each.length, 0);
    void link.send({ ...GET, method: 'PUT', body: 'a'.repeat(100_000) });
    hear(frame(FrameType.WindowUpdate, 0, 1, numbers(10)));
    expect(bodyBytes()).to.equal(65_535);
    hear(frame(FrameType.WindowUpdate, 0, 0, numbers(50_000)));
    expect(bodyBytes()).to.equal(65_545);
    hear(frame(FrameType.Settings, 0, 0, Buffer.from('000400100000', 'hex')));
    expect([bodyBytes(), sent(FrameType.Data).at(-1).flags]).to.eql([100_000, Flag.EndStream]);
  });
});
