// Builds minimal sound files with valid framing. Only the WAV holds decodable audio.
const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
const halves = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const join = (...parts: (string | Buffer | number[])[]) => Buffer.concat(parts.map((part) => Buffer.from(part)));

export function wav({ codec = 1, bits = 16, rate = 8000, channels = 1, seconds = 1 } = {}): Buffer {
  const perSecond = (rate * channels * bits) / 8;
  const data = Buffer.alloc(perSecond * seconds);
  const format = join(halves(codec, channels), words(rate, perSecond), halves(Math.ceil(perSecond / rate), bits));
  return join('RIFF', words(36 + data.length), 'WAVEfmt ', words(16), format, 'data', words(data.length), data);
}

/** An MP3 of 128 kbit/s at 48 kHz, in frames of 384 bytes and 24 ms. The first frame states the frame count. */
export function mp3(frames: number): Buffer {
  const all = Buffer.alloc(384 * frames);
  for (let at = 0; at < all.length; at += 384) all.set([0xff, 0xfb, 0x94, 0x00], at);
  all.set(join('Info', [0, 0, 0, 1]), 36);
  all.writeUInt32BE(frames, 44);
  return all;
}

/** A FLAC file of silent mono frames, each of 4,096 samples at 32 kHz. */
export function flac(frames: number, statedSamples = frames * 4096): Buffer {
  const info = Buffer.alloc(34);
  info.writeUInt32BE(0x10001000);
  info.writeBigUInt64BE((32_000n << 44n) | (15n << 36n) | BigInt(statedSamples), 10);
  const frame = (number: number) => {
    const header = join([0xff, 0xf8, 0xc8, 0x08], String.fromCodePoint(number));
    let crc = 0;
    for (const byte of header) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = crc & 0x80 ? ((crc << 1) ^ 7) & 0xff : crc << 1;
    }
    return join(header, [crc, 0, 0, 0, 0, 0]);
  };
  return join('fLaC', [0x80, 0, 0, 34], info, ...Array.from({ length: frames }, (_, number) => frame(number)));
}

const OGG_HEADERS = {
  opus: [join('OpusHead', [1, 1], halves(0), words(48_000), [0, 0, 0]), join('OpusTags', words(0, 0))],
  speex: [join('Speex   ', '1.2'.padEnd(20, '\0'), words(1, 80, 16_000, 1, 4, 1, 0, 320, 0, 1, 0, 0, 0)), words(0, 0)],
};

/** An Ogg file with two pages of headers, and one page for each second. */
export function ogg(codec: keyof typeof OGG_HEADERS, seconds: number): Buffer {
  const packets = [...OGG_HEADERS[codec], ...Array.from({ length: seconds }, () => Buffer.alloc(200))];
  const pages = packets.map((packet, page) => {
    const flags = page === 0 ? 2 : page === packets.length - 1 ? 4 : 0;
    return join('OggS', [0, flags], words(Math.max(0, page - 1) * 48_000, 0, 1, page, 0), [1, packet.length], packet);
  });
  return Buffer.concat(pages);
}
