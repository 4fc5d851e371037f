package io.dorisgraph.internal.sql.connection.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbLibraryTest {
  @TempDir Path folder;

  @BeforeEach
  void fill() throws IOException {
    Files.createFile(folder.resolve("libduckdb_java1.so"));
    for (String old : new String[] {"libduckdb_java12.so", "other.so"}) {
      Files.setLastModifiedTime(Files.createFile(folder.resolve(old)), FileTime.fromMillis(0));
    }
  }

  @Test
  void onlyItsOwnCopyGoesWhereThatIsKnown(@TempDir Path system) throws IOException {
    Path maps =
        Files.writeString(
            system.resolve("maps"), "7f00-7f10 r-xp 0 08:01 7 " + folder + "/libduckdb_java1.so\n");

    DuckDbLibrary.tidy(folder.toFile(), maps);

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("libduckdb_java12.so", "other.so");
  }

  @Test
  void elsewhereTheCopiesOfEarlierProcessesGo() {
    DuckDbLibrary.tidy(folder.toFile(), folder.resolve("none"));

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("libduckdb_java1.so", "other.so");
  }
}
