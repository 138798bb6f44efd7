package org.footlight;

import android.content.Context;
import android.text.Editable;
import android.text.InputType;
import android.text.TextWatcher;
import android.view.KeyEvent;
import android.view.View;
import android.view.inputmethod.BaseInputConnection;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputMethodManager;
import android.widget.EditText;

/** The field that input methods type into. src/platform/typing.rs turns its changes into the game's. */
final class HiddenField extends EditText implements TextWatcher {
    private boolean wantsKeyboard;
    private boolean isSeeding;
    private String reported = "";
    private int reportedSplit;

    HiddenField(Context context) {
        super(context);
        setAlpha(0);
        setVisibility(GONE);
        setSaveEnabled(false);
        setImportantForAccessibility(IMPORTANT_FOR_ACCESSIBILITY_NO);
        setImportantForAutofill(IMPORTANT_FOR_AUTOFILL_NO);
        addTextChangedListener(this);
    }

    void setOpen(boolean isOpen, boolean isMultiline, View game) {
        if (!isOpen) {
            game.requestFocus();
            setVisibility(GONE);
            return;
        }
        int type = InputType.TYPE_CLASS_TEXT | InputType.TYPE_TEXT_FLAG_AUTO_CORRECT;
        type |= isMultiline ? InputType.TYPE_TEXT_FLAG_MULTI_LINE : 0;
        if (getInputType() != type) {
            // On its side, a phone would cover the game with a field of its own.
            setImeOptions(EditorInfo.IME_FLAG_NO_FULLSCREEN | (isMultiline ? 0 : EditorInfo.IME_ACTION_DONE));
            setInputType(type);
        }
        if (!isFocused()) {
            setVisibility(VISIBLE);
            requestFocus();
            showKeyboard(wantsKeyboard);
        }
    }

    void showKeyboard(boolean show) {
        wantsKeyboard = show;
        InputMethodManager manager = getContext().getSystemService(InputMethodManager.class);
        if (!show) {
            manager.hideSoftInputFromWindow(getWindowToken(), 0);
        } else if (isFocused()) {
            manager.showSoftInput(this, 0);
        }
    }

    void seed(String text) {
        report();
        isSeeding = true;
        // This also restarts the input method, which then reads the text afresh.
        setText(text);
        setSelection(length());
        isSeeding = false;
        reported = text;
        reportedSplit = text.length();
        Native.setField(text, "", true);
    }

    /** Keys that type, and Backspace, change this field. The rest are the game's. */
    boolean takes(KeyEvent event) {
        int code = event.getKeyCode();
        return !Keys.isShortcut(event)
                && (event.isPrintingKey() || code == KeyEvent.KEYCODE_SPACE || (code == KeyEvent.KEYCODE_DEL && length() > 0));
    }

    void report() {
        String text = getText().toString();
        boolean isComposing = BaseInputConnection.getComposingSpanEnd(getText()) == text.length();
        int split = isComposing ? BaseInputConnection.getComposingSpanStart(getText()) : text.length();
        if (!isSeeding && (split != reportedSplit || !text.equals(reported))) {
            reported = text;
            reportedSplit = split;
            Native.setField(text.substring(0, split), text.substring(split), false);
        }
    }

    @Override
    public void onEditorAction(int action) {
        report();
        Keys.press(KeyEvent.KEYCODE_ENTER);
    }

    /** The game's caret stays after the text, whatever the keyboard does with this one. */
    @Override
    public void onEndBatchEdit() {
        if (getSelectionStart() != length()) {
            setSelection(length());
        }
        report();
    }

    @Override
    public void afterTextChanged(Editable text) {
        post(this::report);
    }

    @Override
    public void beforeTextChanged(CharSequence text, int start, int removed, int added) {}

    @Override
    public void onTextChanged(CharSequence text, int start, int removed, int added) {}
}
