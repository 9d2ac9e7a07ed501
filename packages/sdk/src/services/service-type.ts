/** Names an interface that services provide and properties ask for. Two with one name are the same type. */
export interface ServiceType<T> {
  readonly name: string;
  /** Never set: it carries the interface for the type checker. */
  readonly api?: T;
}

export const serviceType = <T>(name: string): ServiceType<T> => ({ name });
