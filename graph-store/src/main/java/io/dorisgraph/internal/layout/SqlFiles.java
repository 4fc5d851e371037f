package io.dorisgraph.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The DDL that lies beside these classes. */
public final class SqlFiles {
  private SqlFiles() {}

  public static String read(String name) {
    try {
      return Resources.toString(Resources.getResource(SqlFiles.class, name), UTF_8)
          .replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
