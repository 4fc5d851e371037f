package io.dorisgraph.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableListMultimap;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.Field;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a user says about files that cannot say it themselves.
 *
 * @param columns for each field, the names that its column may have
 * @param types for columns whose header gives none, by name
 * @param idSpaces what goes in front of the ids in a column, by its name
 * @param separator null to find it
 * @param headerLine null to find it, or 0 if the files have none
 * @param conventions settle the cells that could mean two things
 * @param header the names of the columns of files that have none, or empty
 * @param infersTypes false to keep every column of a plain header as text
 * @param backslashEscapes whether a backslash takes the meaning from a quote or a backslash
 */
public record ReadOptions(
    ImmutableListMultimap<Field, String> columns,
    Map<String, CellType> types,
    Map<String, String> idSpaces,
    @Nullable Character separator,
    @Nullable Integer headerLine,
    char arraySeparator,
    Charset encoding,
    Set<Convention> conventions,
    List<String> header,
    boolean infersTypes,
    boolean backslashEscapes) {

  /** As an id space, this stands for the name of each file. */
  public static final String FILE = "FILE";

  public static final ReadOptions DEFAULT =
      new ReadOptions(
          ImmutableListMultimap.of(),
          Map.of(),
          Map.of(),
          null,
          null,
          ';',
          UTF_8,
          Set.of(),
          List.of(),
          true,
          false);

  public ReadOptions {
    if (columns.containsKey(Field.SOURCE_ID) != columns.containsKey(Field.TARGET_ID)) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT, "an edge has two ends, so give both --from and --to");
    } else if (headerLine != null && headerLine < (header.isEmpty() ? 1 : 0)) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT, "--header-line counts from 1, or is 0 with --header");
    }
  }
}
