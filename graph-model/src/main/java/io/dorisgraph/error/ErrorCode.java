package io.dorisgraph.error;

/** What kind of thing went wrong. A code's name starts the message and never changes. */
public enum ErrorCode {
  /** The request names no world, and the graph has been set to have no default. */
  WORLD_CONTEXT_REQUIRED,
  /** The request names a world that does not exist. */
  WORLD_NOT_FOUND,
  /** The tables cannot be written to, or the request reads the past. */
  READ_ONLY,
  /** Another transaction changed what this one wrote. Nothing was written; run it again. */
  WRITE_CONFLICT,
  /** A fork and its parent have changed the same things. Nothing was merged. */
  MERGE_CONFLICT,
  /** An id, a name or a unique key's values are already in use. */
  DUPLICATE_KEY,
  /** The call needs an instance that does not exist. */
  NOT_FOUND,
  /** A traversal, option or value is not valid. */
  INVALID_ARGUMENT,
  /** A file cannot be read as what it should be. */
  INVALID_INPUT,
  /** A value, a count or a resource is past a documented limit. */
  LIMIT_EXCEEDED,
  /** The request has been cancelled, by a user or because its server is stopping. */
  CANCELLED,
  /** The server needs a user's name and password, and has not been given a valid pair. */
  UNAUTHENTICATED,
  /** The server never does this, such as running code, or the user may not. */
  FORBIDDEN,
  /** The database cannot be opened or reached. */
  ENGINE_UNAVAILABLE,
  /** The database failed a statement. */
  ENGINE_ERROR,
  /** An adapter cannot reach its server, or that has refused it. */
  ADAPTER_UNAVAILABLE,
  /** The address to serve on is taken, or is not this machine's. */
  ADDRESS_UNAVAILABLE,
  /** The data was written by a later release. */
  FORMAT_TOO_NEW
}
