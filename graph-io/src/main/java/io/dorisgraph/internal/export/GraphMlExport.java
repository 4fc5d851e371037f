package io.dorisgraph.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.escape.Escaper;
import com.google.common.xml.XmlEscapers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Texts;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes GraphML with TinkerPop's keys for labels. Keys are declared first and known last, so the
 * nodes and edges wait on disk.
 */
final class GraphMlExport {
  private static final Escaper XML = XmlEscapers.xmlAttributeEscaper();
  private static final CharMatcher NOT_IN_XML =
      CharMatcher.inRange('\0', '\37')
          .and(CharMatcher.noneOf("\t\n\r"))
          .or(CharMatcher.anyOf("\uFFFE\uFFFF"))
          .precomputed();
  private static final ImmutableMap<Class<?>, String> TYPES =
      ImmutableMap.of(
          String.class,
          "string",
          Boolean.class,
          "boolean",
          Integer.class,
          "int",
          Long.class,
          "long",
          Float.class,
          "float",
          Double.class,
          "double");

  private record Key(String scope, String name, String type) {}

  private final Destination destination;
  private final ExportWarnings warnings;
  private final Map<Key, String> ids = new LinkedHashMap<>();

  GraphMlExport(Destination destination, ExportWarnings warnings) {
    this.destination = destination;
    this.warnings = warnings;
  }

  void write(Elements elements) throws IOException {
    Path body = destination.newSpool();
    try (Writer xml = Files.newBufferedWriter(body)) {
      for (Entity entity : Entity.values()) {
        elements.forEach(entity, row -> xml.write(element(row)));
      }
    }
    try (OutputStream file = destination.open()) {
      file.write(head().getBytes(UTF_8));
      Files.copy(body, file);
      file.write("  </graph>\n</graphml>\n".getBytes(UTF_8));
    }
  }

  private String head() {
    return """
        <?xml version="1.0" encoding="UTF-8"?>
        <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
          <key id="labelV" for="node" attr.name="labelV" attr.type="string"/>
          <key id="labelE" for="edge" attr.name="labelE" attr.type="string"/>
        %s  <graph id="G" edgedefault="directed">
        """
        .formatted(
            ids.entrySet().stream()
                .map(
                    each ->
                        "  <key id=\"%s\" for=\"%s\" attr.name=\"%s\" attr.type=\"%s\"/>\n"
                            .formatted(
                                each.getValue(),
                                each.getKey().scope(),
                                XML.escape(each.getKey().name()),
                                each.getKey().type()))
                .collect(joining()));
  }

  private String element(ElementRow row) {
    String tag = row instanceof EdgeRow ? "edge" : "node";
    StringBuilder xml = new StringBuilder("    <" + tag + " id=\"" + escape(row, row.id()) + '"');
    if (row instanceof EdgeRow edge) {
      xml.append(" source=\"").append(escape(row, edge.source().id()));
      xml.append("\" target=\"").append(escape(row, edge.target().id())).append('"');
    }
    xml.append('>')
        .append(data(row instanceof EdgeRow ? "labelE" : "labelV", escape(row, row.label())));
    row.attributes()
        .asMap()
        .forEach(
            (name, properties) -> {
              escape(row, name);
              for (Object given : warnings.bare(name, properties)) {
                Object value = nearest(name, given);
                if (value != null) {
                  Key key = new Key(tag, name, requireNonNull(TYPES.get(value.getClass())));
                  xml.append(
                      data(
                          ids.computeIfAbsent(key, any -> "d" + ids.size()),
                          escape(row, value.toString())));
                }
              }
            });
    return xml.append("</").append(tag).append(">\n").toString();
  }

  private @Nullable Object nearest(String key, @Nullable Object value) {
    if (value instanceof Byte || value instanceof Short) {
      warnings.note(key, "bytes and shorts became ints");
      return ((Number) value).intValue();
    }
    return value != null && TYPES.containsKey(value.getClass())
        ? value
        : warnings.asText(key, value);
  }

  private static String data(String key, String xml) {
    return "<data key=\"" + key + "\">" + xml + "</data>";
  }

  @CanIgnoreReturnValue
  private static String escape(ElementRow row, String text) {
    if (NOT_IN_XML.matchesAnyOf(text)) {
      throw ExportWarnings.refusal(
          row, "has a control character, which XML cannot hold, in " + Texts.quote(text));
    }
    return XML.escape(text);
  }
}
