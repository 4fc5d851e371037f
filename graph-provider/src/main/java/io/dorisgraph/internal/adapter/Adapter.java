package io.dorisgraph.internal.adapter;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.users.UserStore;
import java.util.List;
import java.util.ServiceLoader;

/**
 * Joins a graph to another system. It is found through {@link ServiceLoader}, and switched on by
 * any setting under its name.
 */
public interface Adapter {
  String name();

  /** The names of its settings. One that ends in a dot begins a section of any names. */
  List<String> settings();

  /** Connects, and refuses a wrong address or credential. */
  Attachment attach(AdapterHost host, AdapterSettings settings);

  /** Opens the users that it keeps, which needs no graph. */
  default UserStore users(AdapterSettings settings) {
    throw new DorisGraphException(
        ErrorCode.INVALID_ARGUMENT, "the adapter " + name() + " keeps no users");
  }
}
