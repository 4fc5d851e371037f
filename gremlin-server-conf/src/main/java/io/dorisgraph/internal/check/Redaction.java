package io.dorisgraph.internal.check;

import static java.util.stream.Collectors.joining;

import com.google.common.net.HostAndPort;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.connection.doris.DorisUrl;
import java.util.Comparator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes out of a message what says where the database is, or who uses it. */
record Redaction(Pattern secrets) {
  private static final String ADDRESSES =
      String.join(
          "|",
          "\\w++(?::\\w++)?://[^\\s;)]++",
          // A version may have four numbers too.
          "(?<!Doris )\\b\\d++(?:\\.\\d++){3}(?::\\d++)?",
          "\\b[a-zA-Z][\\w.-]*+:\\d{2,5}\\b",
          // Doris names a back end as in "(be1)[INTERNAL_ERROR]" or "host: be1", and a client after
          // @.
          "(?<=\\()[\\w.:-]++(?=\\)\\[)",
          "(?<=host[:=] ?)[\\w.:-]++",
          "(?<=@')[^']++");

  static Redaction of(StoreSettings settings) {
    DorisUrl url = settings.url();
    Stream<String> names =
        url == null
            ? Stream.of(settings.folder().toAbsolutePath().normalize().toString())
            : Stream.concat(
                Stream.of(url.user(), url.database()),
                url.frontEnds().stream().map(HostAndPort::getHost));
    return new Redaction(
        Pattern.compile(
            names
                .filter(name -> !name.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(joining("|", ADDRESSES + "|(?<!\\w)(?:", ")(?!\\w)"))));
  }

  String apply(String message) {
    return secrets.matcher(message).replaceAll("<hidden>");
  }
}
