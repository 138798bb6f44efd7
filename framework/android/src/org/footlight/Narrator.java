package org.footlight;

import android.graphics.Rect;
import android.os.Bundle;
import android.view.MotionEvent;
import android.view.View;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityManager;
import android.view.accessibility.AccessibilityNodeInfo;
import android.view.accessibility.AccessibilityNodeProvider;
import java.util.LinkedHashMap;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** Shows TalkBack the game's widgets as views. src/platform/android/narration.rs describes them. */
@SuppressWarnings("deprecation") // Until Android 11, nodes and events can only be obtained.
final class Narrator extends AccessibilityNodeProvider implements AccessibilityManager.AccessibilityStateChangeListener {
    private static final int NONE = Integer.MIN_VALUE;

    private final View view;
    private final AccessibilityManager manager;
    /** In the order that they are read. */
    private Map<Integer, JSONObject> nodes = new LinkedHashMap<>();
    private int focused = NONE;
    private int hovered = NONE;

    Narrator(View view) {
        this.view = view;
        manager = view.getContext().getSystemService(AccessibilityManager.class);
    }

    void setListening(boolean isListening) {
        if (isListening) {
            manager.addAccessibilityStateChangeListener(this);
        } else {
            manager.removeAccessibilityStateChangeListener(this);
        }
    }

    void report() {
        Native.setNarrated(manager.isEnabled());
    }

    @Override
    public void onAccessibilityStateChanged(boolean isEnabled) {
        report();
    }

    void update(String json) {
        Map<Integer, JSONObject> before = nodes;
        nodes = new LinkedHashMap<>();
        try {
            JSONArray all = new JSONArray(json);
            for (int place = 0; place < all.length(); place++) {
                nodes.put(all.getJSONObject(place).getInt("id"), all.getJSONObject(place));
            }
        } catch (JSONException cause) {
            throw new IllegalArgumentException(cause);
        }
        announce(HOST_VIEW_ID, AccessibilityEvent.TYPE_WINDOW_CONTENT_CHANGED, AccessibilityEvent.CONTENT_CHANGE_TYPE_SUBTREE);
        JSONObject old = before.get(focused);
        JSONObject now = nodes.get(focused);
        if (now == null) {
            focused = NONE;
        } else if (old != null && !(words(old) + old.opt("is_on")).equals(words(now) + now.opt("is_on"))) {
            announce(focused, AccessibilityEvent.TYPE_WINDOW_CONTENT_CHANGED, AccessibilityEvent.CONTENT_CHANGE_TYPE_TEXT);
        }
    }

    /** Returns whether it is a finger that feels for what is on screen. */
    boolean explore(MotionEvent event) {
        if (!manager.isTouchExplorationEnabled()) {
            return false;
        }
        int under = NONE;
        for (Map.Entry<Integer, JSONObject> node : nodes.entrySet()) {
            boolean isThere = area(node.getValue()).contains((int) event.getX(), (int) event.getY());
            if (isThere && event.getAction() != MotionEvent.ACTION_HOVER_EXIT) {
                under = node.getKey();
            }
        }
        if (under != hovered) {
            announce(under, AccessibilityEvent.TYPE_VIEW_HOVER_ENTER, 0);
            announce(hovered, AccessibilityEvent.TYPE_VIEW_HOVER_EXIT, 0);
            hovered = under;
        }
        return true;
    }

    @Override
    public AccessibilityNodeInfo createAccessibilityNodeInfo(int id) {
        JSONObject node = nodes.get(id);
        if (node == null && id != HOST_VIEW_ID) {
            return null;
        }
        AccessibilityNodeInfo info = AccessibilityNodeInfo.obtain(view, id);
        if (node == null) {
            view.onInitializeAccessibilityNodeInfo(info);
        } else {
            describe(info, id, node);
        }
        for (Map.Entry<Integer, JSONObject> child : nodes.entrySet()) {
            if (child.getValue().optInt("parent", HOST_VIEW_ID) == id) {
                info.addChild(view, child.getKey());
            }
        }
        return info;
    }

    private void describe(AccessibilityNodeInfo info, int id, JSONObject node) {
        info.setParent(view, node.optInt("parent", HOST_VIEW_ID));
        info.setPackageName(view.getContext().getPackageName());
        info.setClassName(node.optString("class"));
        info.setText(words(node));
        info.setEnabled(node.optBoolean("is_enabled"));
        info.setCheckable(!node.isNull("is_on"));
        info.setChecked(node.optBoolean("is_on"));
        info.setClickable(node.optBoolean("is_clickable"));
        info.setScrollable(node.optBoolean("is_adjustable"));
        info.setFocusable(!words(node).isEmpty() || info.isClickable());
        info.setVisibleToUser(true);
        info.setAccessibilityFocused(id == focused);
        int[] corner = new int[2];
        view.getLocationOnScreen(corner);
        Rect area = area(node);
        area.offset(corner[0], corner[1]);
        info.setBoundsInScreen(area);
        info.addAction(id == focused ? AccessibilityNodeInfo.ACTION_CLEAR_ACCESSIBILITY_FOCUS : AccessibilityNodeInfo.ACTION_ACCESSIBILITY_FOCUS);
        if (info.isClickable()) {
            info.addAction(AccessibilityNodeInfo.ACTION_CLICK);
        }
        if (info.isScrollable()) {
            info.addAction(AccessibilityNodeInfo.ACTION_SCROLL_FORWARD | AccessibilityNodeInfo.ACTION_SCROLL_BACKWARD);
        }
    }

    @Override
    public boolean performAction(int id, int action, Bundle arguments) {
        if (!nodes.containsKey(id)) {
            return id == HOST_VIEW_ID && view.performAccessibilityAction(action, arguments);
        }
        switch (action) {
            case AccessibilityNodeInfo.ACTION_ACCESSIBILITY_FOCUS:
                focused = id;
                Native.assist(id, Native.REVEAL);
                announce(id, AccessibilityEvent.TYPE_VIEW_ACCESSIBILITY_FOCUSED, 0);
                return true;
            case AccessibilityNodeInfo.ACTION_CLEAR_ACCESSIBILITY_FOCUS:
                focused = id == focused ? NONE : focused;
                announce(id, AccessibilityEvent.TYPE_VIEW_ACCESSIBILITY_FOCUS_CLEARED, 0);
                return true;
            case AccessibilityNodeInfo.ACTION_CLICK:
                Native.assist(id, Native.ACTIVATE);
                announce(id, AccessibilityEvent.TYPE_VIEW_CLICKED, 0);
                return true;
            case AccessibilityNodeInfo.ACTION_SCROLL_FORWARD:
            case AccessibilityNodeInfo.ACTION_SCROLL_BACKWARD:
                Native.assist(id, action == AccessibilityNodeInfo.ACTION_SCROLL_FORWARD ? Native.FORWARD : Native.BACKWARD);
                return true;
            default:
                return false;
        }
    }

    private void announce(int id, int type, int changes) {
        if (id != NONE && manager.isEnabled() && view.getParent() != null) {
            AccessibilityEvent event = AccessibilityEvent.obtain(type);
            event.setSource(view, id);
            event.setPackageName(view.getContext().getPackageName());
            event.setContentChangeTypes(changes);
            view.getParent().requestSendAccessibilityEvent(view, event);
        }
    }

    private static String words(JSONObject node) {
        return node.optString("words");
    }

    private static Rect area(JSONObject node) {
        JSONArray sides = node.optJSONArray("area");
        return new Rect(sides.optInt(0), sides.optInt(1), sides.optInt(2), sides.optInt(3));
    }
}
