package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.dorisgraph.internal.row.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;

/** GraphML, as TinkerPop, Neo4j, Gephi, yEd and NetworkX write it. */
final class GraphMlFile implements InputFile {
  private static final Pattern START = Pattern.compile("<(\\w+:)?graphml[\\s>]");
  private static final int EDGES_TO_SURVEY = 10_000;

  private interface Scan {
    void run(GraphMlScanner scanner) throws XMLStreamException;
  }

  private final Path path;
  private final Set<String> labelKeys = new HashSet<>();
  private final List<String> notices = new ArrayList<>();

  /** NetworkX numbers the parallel edges of each pair from 0, and writes that as the id. */
  private boolean idsAreKeys;

  GraphMlFile(Path path, ColumnFlags flags) {
    this.path = path;
    scan(scanner -> survey(scanner, flags), count -> {});
  }

  static boolean isOne(String head) {
    return head.stripLeading().startsWith("<") && START.matcher(head).find();
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public String format() {
    return "GraphML";
  }

  @Override
  public List<String> notices() {
    return notices;
  }

  @Override
  public void read(Consumer<RawRecord> action, LongConsumer progress) {
    scan(
        scanner -> {
          for (GraphMlElement next = scanner.next(); next != null; next = scanner.next()) {
            GraphMlElement element = next;
            action.accept(
                RawRecord.atLine(
                    element.line(),
                    element::text,
                    () -> element.parse(scanner.keys, labelKeys, idsAreKeys)));
          }
        },
        progress);
  }

  private void survey(GraphMlScanner scanner, ColumnFlags flags) throws XMLStreamException {
    GraphMlElement element = scanner.next();
    findLabelKey(scanner.keys.values(), "node", "labelV", flags);
    findLabelKey(scanner.keys.values(), "edge", "labelE", flags);
    Map<String, List<String>> endsById = new HashMap<>();
    boolean isTinkerPops = scanner.keys.containsKey("labelE");
    for (int edges = 0;
        element != null && !isTinkerPops && !idsAreKeys && edges < EDGES_TO_SURVEY;
        element = scanner.next()) {
      Map<String, String> attributes = element.attributes();
      if (element.isEdge()) {
        edges++;
        List<String> ends =
            List.of(attributes.getOrDefault("source", ""), attributes.getOrDefault("target", ""));
        String id = attributes.get("id");
        idsAreKeys = id != null && !endsById.computeIfAbsent(id, any -> ends).equals(ends);
      }
    }
    if (scanner.isUndirected()) {
      notices.add(
          "its edges have no direction. Each is loaded once, from source to target, so follow them with both()");
    }
    if (idsAreKeys) {
      notices.add(
          "its edges share ids, so each gets a new one, and keeps its own as the property 'key'");
    }
  }

  /** That which --label names, or else TinkerPop's, also where NetworkX has given it another id. */
  private void findLabelKey(
      Collection<GraphMlElement.Key> all, String tag, String usual, ColumnFlags flags) {
    ListMultimap<String, String> idsByName = ArrayListMultimap.create();
    all.stream()
        .filter(key -> key.isFor(tag) && key.name() != null)
        .forEach(key -> idsByName.put(requireNonNull(key.name()), key.id()));
    flags.seeKeys(idsByName.keySet());
    Optional<String> named = flags.find(Field.LABEL, idsByName.keySet());
    labelKeys.addAll(
        named.isEmpty() && (idsByName.containsValue(usual) || !idsByName.containsKey(usual))
            ? List.of(usual)
            : idsByName.get(named.orElse(usual)));
  }

  private void scan(Scan scan, LongConsumer progress) {
    try (Content content = Content.open(path, progress)) {
      scan.run(new GraphMlScanner(content));
    } catch (IOException e) {
      throw Content.unreadable(path, e);
    } catch (XMLStreamException e) {
      String place =
          path + (e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNumber());
      throw e.getCause() instanceof IOException
          ? Content.unreadable(place, e)
          : Content.invalid(place, "this cannot be read as XML (" + Content.gist(e) + ")", e);
    }
  }
}
