export const LOCAL_HEADER = 0x04034b50;
export const DATA_DESCRIPTOR = 0x08074b50;
export const DIRECTORY_ENTRY = 0x02014b50;
export const DIRECTORY_END = 0x06054b50;
export const ZIP64_END = 0x06064b50;
export const ZIP64_LOCATOR = 0x07064b50;
export const ZIP64_FIELD = 0x0001;

export const ENCRYPTED = 0x0001;
export const SIZES_FOLLOW = 0x0008;
export const UTF8_NAME = 0x0800;

export const STORED = 0;
export const DEFLATED = 8;

/** In a four-byte field, this means that the value is in a ZIP64 field. */
export const OVERFLOW = 0xffffffff;

/** ZIP keeps local time, to two seconds. */
export function toDosTime(date: Date): number {
  const day = ((date.getFullYear() - 1980) << 9) | ((date.getMonth() + 1) << 5) | date.getDate();
  return day * 0x10000 + ((date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1));
}

export function fromDosTime(time: number): number {
  const [year, month, day] = [1980 + (time >>> 25), (time >>> 21) & 15, (time >>> 16) & 31];
  return new Date(year, month - 1, day, (time >>> 11) & 31, (time >>> 5) & 63, (time & 31) * 2).getTime();
}
