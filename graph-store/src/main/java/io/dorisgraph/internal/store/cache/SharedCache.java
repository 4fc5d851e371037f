package io.dorisgraph.internal.store.cache;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Texts that several processes share. It may forget any, and neither fails nor waits for long. */
public interface SharedCache {
  /** Those of the keys that it holds, with their values. */
  Map<String, String> get(List<String> keys);

  void put(Map<String, String> entries, Duration life);
}
