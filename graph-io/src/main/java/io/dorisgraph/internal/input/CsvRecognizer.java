package io.dorisgraph.internal.input;

import com.google.common.primitives.Doubles;
import io.dorisgraph.internal.value.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Tries the ways in which text can be a table of vertices or edges, the surest first. */
final class CsvRecognizer {
  private final ReadOptions options;
  private final FirstLines lines;
  private final HeaderSearch search;
  private final HeaderlessTable bare;
  private final Predicate<List<String>> isStated;

  CsvRecognizer(Path path, String head, ReadOptions options, ColumnFlags flags) {
    this.options = options;
    this.search = new HeaderSearch(path, head, options);
    this.lines = FirstLines.of(path, head, options);
    this.bare = new HeaderlessTable(lines, options);
    this.isStated = names -> Header.isOne(names, ColumnSyntax.CSV, flags);
  }

  /** For a file that just lies in a folder, where much has a column called id. */
  Optional<CsvLayout> findSure() {
    Predicate<List<String>> hasEnds = names -> CommonColumnNames.sureEnds(names).isPresent();
    return search.find(isStated).or(() -> bare.findCommentedHeader(hasEnds));
  }

  /** For a file that must load. */
  Optional<CsvLayout> find() {
    Predicate<List<String>> isHeader = isStated.or(CsvRecognizer::hasUsualNames);
    if (!options.header().isEmpty()
        && (options.headerLine() != null
            || search.findUnlessRow(isHeader).filter(this::isOwnHeader).isEmpty())) {
      return Optional.of(bare.underGivenHeader());
    } else if (options.headerLine() != null) {
      return search.find(isHeader);
    }
    return search
        .find(isStated)
        .or(() -> bare.findCommentedHeader(isHeader))
        .or(
            () ->
                search
                    .find(CsvRecognizer::hasUsualNames)
                    .filter(found -> !startsWithNumber(found.names())))
        .or(() -> bare.findSpacedHeader(isHeader))
        .or(() -> options.separator() == null ? new EdgeList(lines).find() : Optional.empty());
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
                CommonColumnNames.advice(names)
                    + ". If the file has no header, name its columns with --header");
  }

  /** Under --header, a first row may have a value such as ID. Throws if that cannot be told. */
  private boolean isOwnHeader(CsvLayout found) {
    List<String> keys = Header.keys(found.names(), ColumnSyntax.CSV);
    List<String> given = Header.keys(options.header(), ColumnSyntax.CSV);
    if (keys.size() != given.size()
        || keys.stream().anyMatch(ColumnSyntax.CSV::namesAnId)
        || IntStream.range(0, keys.size())
            .anyMatch(i -> keys.get(i).equalsIgnoreCase(given.get(i)))) {
      return true;
    } else if (startsWithNumber(keys)) {
      return false;
    } else if (isStated.test(found.names())
        || CommonColumnNames.ends(keys).isPresent()
        || hasUsualNames(keys.subList(0, 1))) {
      return true;
    }
    throw lines.refusal(
        Math.toIntExact(found.header().line()),
        "%s may be a header, or a row under --header. If it is a row, give --header-line 0. If it is a header, name its column of ids with --id"
            .formatted(Texts.quote(found.names())));
  }

  private static boolean startsWithNumber(List<String> names) {
    return Doubles.tryParse(names.get(0)) != null;
  }

  private static boolean hasUsualNames(List<String> names) {
    return CommonColumnNames.fit(Header.keys(names, ColumnSyntax.CSV));
  }
}
