/** Something wrong inside a sound or an image file. The level plays all the same. */
export interface Flaw {
  /** The end of a sentence about the file. */
  readonly cause: string;
  /** Chromium or Firefox would get nothing from it. Otherwise it plays in part, or in some browsers. */
  readonly undecodable: boolean;
}

export const undecodable = (cause: string): Flaw => ({ cause, undecodable: true });
export const impaired = (cause: string): Flaw => ({ cause, undecodable: false });

export const textAt = (bytes: Uint8Array, at: number, length: number): string =>
  String.fromCharCode(...bytes.subarray(at, at + length));

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
