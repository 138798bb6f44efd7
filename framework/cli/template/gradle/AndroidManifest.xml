<!-- Add what your libraries ask for. The activity, label, icon and permissions come from footlight/src/main. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android">
  <application />
</manifest>
