package io.dorisgraph.internal.input;

import com.ctc.wstx.stax.WstxInputFactory;
import com.google.common.base.Strings;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/**
 * Streams the nodes and edges of GraphML, those of nested graphs too. TinkerPop's reader holds all
 * vertices, and stops at yEd's drawings.
 */
final class GraphMlScanner {
  private static final XMLInputFactory XML = new WstxInputFactory();

  static {
    XML.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    XML.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    XML.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
  }

  final Map<String, GraphMlElement.Key> keys = new LinkedHashMap<>();

  private final Content content;
  private final XMLStreamReader xml;
  private final Deque<GraphMlElement> open = new ArrayDeque<>();
  private boolean isUndirected;
  private boolean isYeds;

  GraphMlScanner(Content content) throws XMLStreamException {
    this.content = content;
    this.xml = XML.createXMLStreamReader(content.bytes());
  }

  /** Whether a graph so far has had edges without a direction. */
  boolean isUndirected() {
    return isUndirected;
  }

  /** The next element to end, or null after the last. */
  @Nullable GraphMlElement next() throws XMLStreamException {
    while (xml.hasNext()) {
      int event = xml.next();
      if (event == XMLStreamConstants.DTD && xml.getText().contains("<!ENTITY")) {
        throw new XMLStreamException(
            "it declares entities, which are never resolved; write out their text");
      } else if (event == XMLStreamConstants.START_ELEMENT) {
        start(xml.getLocalName());
      } else if (event == XMLStreamConstants.END_ELEMENT && isElement(xml.getLocalName())) {
        content.endRow();
        return open.pop();
      }
    }
    return null;
  }

  private void start(String tag) throws XMLStreamException {
    if (isElement(tag)) {
      open.push(
          new GraphMlElement(
              tag, xml.getLocation().getLineNumber(), attributes(), new ArrayList<>()));
      return;
    }
    switch (tag) {
      case "graphml" -> {}
      case "graph" ->
          isUndirected |= "undirected".equals(xml.getAttributeValue(null, "edgedefault"));
      case "key" -> key();
      case "data" -> data();
      default -> text(null);
    }
  }

  private void key() throws XMLStreamException {
    Map<String, String> attributes = attributes();
    String id = attributes.getOrDefault("id", "");
    String fallback = text("default");
    boolean isDrawing = attributes.containsKey("yfiles.type");
    isYeds |= isDrawing;
    keys.put(
        id,
        new GraphMlElement.Key(
            id,
            attributes.getOrDefault("for", "all"),
            isDrawing ? null : attributes.getOrDefault("attr.name", id),
            CellType.named(attributes.getOrDefault("attr.type", ""))
                .filter(type -> type != CellType.EXACT)
                .orElse(CellType.STRING),
            attributes.containsKey("attr.list"),
            isDrawing || fallback.isBlank() ? null : fallback));
  }

  private void data() throws XMLStreamException {
    String id = Strings.nullToEmpty(xml.getAttributeValue(null, "key"));
    GraphMlElement.Key key = keys.get(id);
    GraphMlElement owner = open.peek();
    boolean isDrawing = key != null && key.name() == null;
    String text =
        text(!isDrawing ? null : owner != null && owner.isEdge() ? "EdgeLabel" : "NodeLabel");
    // yEd writes an empty description where no one has given any.
    if (owner != null && !(isYeds && text.isBlank())) {
      owner
          .data()
          .add(isDrawing ? Map.entry(GraphMlElement.CAPTION, text.strip()) : Map.entry(id, text));
    }
  }

  /**
   * Reads to the end of the current element.
   *
   * @return with a tag, the text of the first such element within that has any. Without one, all
   *     text.
   */
  @CanIgnoreReturnValue
  private String text(@Nullable String tag) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    int wanted = tag == null ? 1 : Integer.MAX_VALUE;
    for (int depth = 1; depth > 0; ) {
      switch (xml.next()) {
        case XMLStreamConstants.START_ELEMENT -> {
          depth++;
          if (xml.getLocalName().equals(tag) && text.toString().isBlank()) {
            text.setLength(0);
            wanted = depth;
          }
        }
        case XMLStreamConstants.END_ELEMENT ->
            wanted = depth-- == wanted ? Integer.MAX_VALUE : wanted;
        case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> {
          if (depth >= wanted) {
            text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
          }
        }
        default -> {}
      }
    }
    return text.toString();
  }

  private Map<String, String> attributes() {
    Map<String, String> attributes = new LinkedHashMap<>();
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      attributes.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
    }
    return attributes;
  }

  private static boolean isElement(String tag) {
    return tag.equals("node") || tag.equals("edge") || tag.equals("hyperedge");
  }
}
