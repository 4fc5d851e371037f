package io.dorisgraph.internal.cli;

import io.dorisgraph.internal.language.QueryLanguage;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that names a query's language. */
final class LanguageOption {
  @Option(
      names = "--language",
      paramLabel = "LANGUAGE",
      description = "gremlin or cypher (default: what the query's first word shows).")
  @Nullable QueryLanguage language;

  QueryLanguage of(String query) {
    return language == null ? QueryLanguage.of(query) : language;
  }
}
