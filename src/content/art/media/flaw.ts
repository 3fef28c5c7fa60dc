/** A defect in a sound, image or model file. The level can still be played. */
export interface MediaFlaw {
  /** What is wrong, worded as the end of a sentence about the file. */
  readonly cause: string;
  /**
   * True if Chromium or Firefox cannot decode the file at all. Otherwise it plays in part, or only in some browsers.
   */
  readonly undecodable: boolean;
}

export const undecodable = (cause: string): MediaFlaw => ({ cause, undecodable: true });
export const impaired = (cause: string): MediaFlaw => ({ cause, undecodable: false });

export const asciiAt = (bytes: Uint8Array, at: number, length: number): string =>
  String.fromCharCode(...bytes.subarray(at, at + length));

export const dataViewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
