package io.dorisgraph.internal.input;

import com.google.common.primitives.Doubles;
import io.dorisgraph.internal.value.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Tries the ways in which text can be a table of vertices or edges, the surest first. */
final class CsvRecognizer {
  private final ReadOptions options;
  private final HeaderSearch search;
  private final BareRows bare;
  private final Predicate<List<String>> isStated;

  CsvRecognizer(Path path, String head, ReadOptions options, ColumnFlags flags) {
    this.options = options;
    this.search = new HeaderSearch(path, head, options);
    this.bare = new BareRows(path, head, options);
    this.isStated = names -> Header.isOne(names, ColumnSyntax.CSV, flags);
  }

  /** For a file that just lies in a folder, where much has a column called id. */
  Optional<CsvLayout> findSure() {
    Predicate<List<String>> hasEnds = names -> UsualNames.sureEnds(names).isPresent();
    return search.find(isStated).or(() -> bare.findCommentedHeader(hasEnds));
  }

  /** For a file that must load. */
  Optional<CsvLayout> find() {
    Predicate<List<String>> isHeader = isStated.or(CsvRecognizer::hasUsualNames);
    if (!options.header().isEmpty()
        && (options.headerLine() != null || !search.surelyHas(isHeader))) {
      return Optional.of(bare.underGivenHeader());
    } else if (options.headerLine() != null) {
      return search.find(isHeader);
    }
    return search
        .find(isStated)
        .or(() -> bare.findCommentedHeader(isHeader))
        .or(() -> search.find(CsvRecognizer::hasUsualNames))
        .or(() -> bare.findSpacedHeader(isHeader))
        .or(bare::asEdgeList);
  }

  /** Says why nothing was found, and what to do. */
  String advice() {
    List<String> names = search.likelyNames();
    return names.stream()
        .filter(name -> Doubles.tryParse(name) != null)
        .findFirst()
        .map(
            number ->
                "the file seems to have no header, as it starts with %s, and %s is a number. Name its columns with --header, as in --header id,name or --header source,target. If that line is a header, name its column of ids with --id"
                    .formatted(Texts.quote(names), Texts.quote(number)))
        .orElseGet(
            () ->
                UsualNames.advice(names)
                    + ". If the file has no header, name its columns with --header");
  }

  private static boolean hasUsualNames(List<String> names) {
    return UsualNames.fit(Header.keys(names, ColumnSyntax.CSV));
  }
}
