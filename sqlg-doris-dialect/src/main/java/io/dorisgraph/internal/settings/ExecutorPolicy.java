package io.dorisgraph.internal.settings;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import org.jspecify.annotations.Nullable;

/** Which executor a traversal asks for. */
public enum ExecutorPolicy {
  /** The graph index, if it is there and promises to be faster. */
  AUTO,
  SQL,
  /** The graph index wherever it can serve, even if the traversal has to wait for it. */
  MEMORY;

  public static final String EXPECTED = "'auto', 'sql' or 'memory'";

  public static @Nullable ExecutorPolicy parse(String text) {
    return Enums.getIfPresent(ExecutorPolicy.class, Ascii.toUpperCase(text)).orNull();
  }
}
